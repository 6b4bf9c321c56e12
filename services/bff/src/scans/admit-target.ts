import { parseTarget } from "@watchpost/contracts/target/parse-target";
import type { Target, TargetKind } from "@watchpost/contracts/target/target";
import { RefusedError } from "@watchpost/engine/refusal";
import { isAtOrUnder } from "@watchpost/engine/web/domains";
import { ProblemError } from "../http/problems.ts";
import type { Services } from "../services.ts";

/** What a limit on one target counts. A new path or query is still the same site. */
export function limitKeyOf({ kind, target }: Target): string {
  return kind === "website" ? new URL(target).hostname : target;
}

/** Reads what was typed, and throws its cause if it cannot be scanned, before anything is stored. */
export async function admitTarget(
  { settings, engine }: Services,
  kind: TargetKind | "auto",
  typed: string,
): Promise<Target> {
  const parsed = parseTarget(kind, typed, settings.engine.limits);
  if (!parsed.ok) throw new RefusedError(parsed.error);

  const samples = settings.demoTargets;
  if (
    samples &&
    parsed.value.kind === "website" &&
    !samples.some((sample) => isAtOrUnder(limitKeyOf(parsed.value), sample))
  ) {
    throw new ProblemError(422, "not-a-sample", `The demo scans only its sample sites, such as ${samples[0]}.`);
  }
  await engine.admit(parsed.value);
  return parsed.value;
}
