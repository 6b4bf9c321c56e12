import { found, unavailable, type Gathered } from "../../judging/gathered.ts";
import { askBlocklists, type BlocklistAnswer } from "../../providers/blocklist.ts";
import type { ScanRun } from "../../scan-run.ts";
import { reachedPage, type Visit } from "./visit.ts";

/** A query can hold someone's token, and no provider needs it. */
function withoutQuery(url: URL): URL {
  return new URL(url.origin + url.pathname.replace(/;[^/]*/g, ""));
}

/** Asks about the address as typed and, when the visit ends on another host, that one too. */
export async function collectBlocklists(
  target: URL,
  visit: Promise<Gathered<Visit>>,
  { providers, network, monitoring }: ScanRun,
): Promise<Gathered<BlocklistAnswer[]>> {
  if (providers.blocklists.length === 0) return unavailable("This scanner has no blocklist provider set up.");
  const ask = (urls: URL[]): Promise<BlocklistAnswer[]> =>
    askBlocklists(providers.blocklists, urls, network, { isRoutine: monitoring === "routine" });
  const first = ask([withoutQuery(target)]);
  const page = reachedPage(await visit);
  const moved =
    page.state === "found" && page.value.url.hostname !== target.hostname ? [withoutQuery(page.value.url)] : [];
  return found((await Promise.all([first, ask(moved)])).flat());
}
