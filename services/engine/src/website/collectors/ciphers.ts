import { effectivePort } from "@watchpost/contracts/target/website";
import { BROKEN_SUITES, OLD_SUITES, type BrokenFamily } from "../../network/cipher-suites.ts";
import { offerSuites } from "../../network/client-hello.ts";
import { abortAfter } from "../../network/deadline.ts";
import { NetworkFailure } from "../../network/failure.ts";
import type { ScanRun } from "../../scan-run.ts";

export interface CipherProbe {
  host: string;
  /** One suite of each family that it accepts. */
  broken: { family: BrokenFamily; code: number }[] | NetworkFailure;
  acceptsOld: boolean;
}

/** A sound server costs two greetings, at once. Each broken family that it accepts costs one more. */
export async function probeCiphers(url: URL, { network, limits }: ScanRun): Promise<CipherProbe> {
  const offer = (suites: number[]): ReturnType<typeof offerSuites> => {
    const signal = abortAfter(limits.requestMs, network.signal);
    return offerSuites(network.guard, { host: url.hostname, port: effectivePort(url) }, suites, signal);
  };
  const findBroken = async (families: typeof BROKEN_SUITES): Promise<CipherProbe["broken"]> => {
    const code = families.length > 0 ? await offer(families.flatMap(([, codes]) => codes)) : undefined;
    if (code instanceof NetworkFailure) return code;
    const accepted = families.find(([, codes]) => code !== undefined && codes.includes(code));
    if (!accepted || code === undefined) return [];
    const rest = await findBroken(families.filter((family) => family !== accepted));
    return [{ family: accepted[0], code }, ...(rest instanceof NetworkFailure ? [] : rest)];
  };
  const [broken, old] = await Promise.all([findBroken(BROKEN_SUITES), offer(OLD_SUITES)]);
  return { host: url.host, broken, acceptsOld: typeof old === "number" };
}
