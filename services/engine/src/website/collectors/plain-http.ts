import { found, type Gathered } from "../../judging/gathered.ts";
import type { ScanRun } from "../../scan-run.ts";
import type { SiteClient } from "../site-client.ts";
import { followChain, type Chain } from "./chain.ts";
import { challengeIn } from "./challenge.ts";
import { pageOf, withScheme, type Visit } from "./visit.ts";

/** What a plain HTTP request gets, followed until it turns to HTTPS. */
export interface PlainProbe extends Chain {
  url: URL;
  challenged: boolean;
}

/** Probes the address as typed and, when the visit ends on another host, that one too. */
export async function collectPlainHttp(
  target: URL,
  visit: Promise<Gathered<Visit>>,
  site: SiteClient,
  { limits }: ScanRun,
): Promise<Gathered<PlainProbe[]>> {
  const probe = async (address: URL): Promise<PlainProbe> => {
    const url = withScheme(address, "http:");
    const { hops, end } = await followChain(site, url, limits.redirects, (next) => next.protocol === "https:");
    return { url, hops, end, challenged: end.kind === "reply" && Boolean(challengeIn(end.hop, end.body.bytes)) };
  };
  const first = probe(target);
  const page = pageOf(await visit);
  const moved = page.state === "found" && page.value.url.host !== target.host;
  return found(await Promise.all(moved ? [first, probe(page.value.url)] : [first]));
}
