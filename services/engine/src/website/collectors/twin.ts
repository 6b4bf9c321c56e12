import { effectivePort } from "@watchpost/contracts/target/website";
import { abortAfter } from "../../network/deadline.ts";
import { toNetworkFailure, type NetworkFailure } from "../../network/failure.ts";
import { readHandshake, type Handshake } from "../../network/handshake.ts";
import type { ScanRun } from "../../scan-run.ts";
import { parseDomain } from "../../web/domains.ts";

/** A twin that is only a registrar's forwarding often drops what comes to port 443, and must not hold the scan up. */
const PATIENCE_MS = 2000;

/** `www` for a bare domain, and the bare domain for `www`. Visitors type either. */
export function findTwin(url: URL): URL | undefined {
  const domain = parseDomain(url.hostname);
  if (!domain || domain.onPlatform) return undefined;
  const names = [domain.name, `www.${domain.name}`];
  if (!names.includes(url.hostname)) return undefined;
  const twin = new URL(url.origin);
  twin.hostname = names.find((name) => name !== url.hostname) ?? "";
  return twin;
}

/** Only the handshake: the twin is asked for no page. `onOpen` lets other tests start as soon as its port is known to be open. */
export async function greetTwin(
  url: URL,
  { network, limits }: ScanRun,
  onOpen: () => void,
): Promise<Handshake | NetworkFailure> {
  const signal = abortAfter(Math.min(PATIENCE_MS, limits.requestMs), network.signal);
  try {
    const destination = { host: url.hostname, port: effectivePort(url) };
    const plain = await network.guard.connect(destination, signal);
    onOpen();
    const socket = await network.guard.secure(plain, url.hostname, { rejectUnauthorized: false }, signal);
    const handshake = readHandshake(url.hostname, socket);
    socket.destroy();
    return handshake;
  } catch (error) {
    return toNetworkFailure(error, url.host);
  }
}
