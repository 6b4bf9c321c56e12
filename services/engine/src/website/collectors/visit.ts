import { found, irrelevant, unavailable, type Gathered } from "../../judging/gathered.ts";
import type { ScanRun } from "../../scan-run.ts";
import { decodeHtml, isHtml, type Document } from "../../web/html/document.ts";
import { readDocumentWithin } from "../../web/html/read-within.ts";
import type { SiteClient } from "../site-client.ts";
import { followChain, isSuccess, type Chain, type Hop } from "./chain.ts";
import { challengeIn } from "./challenge.ts";

const PARSING_MS = 5000;

/** What happens when someone opens the address. */
export interface Visit extends Chain {
  challenge: string | undefined;
}

/** The site's real page: the last hop of a visit that ended well. */
export interface Page extends Hop {
  earlier: Hop[];
}

export function withScheme(url: URL, protocol: "http:" | "https:"): URL {
  return new URL(url.href.replace(/^https?:/, protocol));
}

/** Opens the address as typed and, like a browser, tries the other scheme if nothing answers. */
export async function collectVisit(url: URL, site: SiteClient, { limits, gaps }: ScanRun): Promise<Gathered<Visit>> {
  let chain = await followChain(site, url, limits.redirects);
  if (chain.hops.length === 0) {
    const other = await followChain(
      site,
      withScheme(url, url.protocol === "https:" ? "http:" : "https:"),
      limits.redirects,
    );
    if (other.hops.length > 0) chain = other;
  }
  const { end } = chain;
  if (end.kind === "too-long") gaps.add(`The scan reached its limit of ${limits.redirects} redirects.`);
  return found({ ...chain, challenge: end.kind === "reply" ? challengeIn(end.hop, end.body.bytes) : undefined });
}

function obstacleIn({ end, challenge }: Visit): string {
  switch (end.kind) {
    case "reply":
      return challenge
        ? `The site showed a bot challenge (${challenge}) in place of its page.`
        : `The site answered with status ${end.hop.status} in place of its page.`;
    case "failed":
      return `The page was not reached. ${end.failure.message}`;
    case "loop":
      return "The page was not reached, because its redirects go round in a loop.";
    case "bad-location":
      return "The page was not reached, because a redirect names no web address.";
    default:
      return "The page was not reached within the number of redirects that we follow.";
  }
}

export function pageOf(visit: Gathered<Visit>): Gathered<Page> {
  if (visit.state !== "found") return visit;
  const { end, hops, challenge } = visit.value;
  const reached = end.kind === "reply" && isSuccess(end.hop.status) && !challenge;
  return reached ? found({ ...end.hop, earlier: hops.slice(0, -1) }) : unavailable(obstacleIn(visit.value));
}

export async function documentOf(visit: Gathered<Visit>, { gaps, endsAt }: ScanRun): Promise<Gathered<Document>> {
  const page = pageOf(visit);
  const end = visit.state === "found" ? visit.value.end : undefined;
  if (page.state !== "found") return page;
  if (end?.kind !== "reply" || !isHtml(page.value.headers))
    return irrelevant("The address gives a file, not a web page.");

  const { bytes, state } = end.body;
  if (bytes.length === 0 && state !== "whole") return unavailable("None of the page's content could be read.");
  // The start of a page that ran out the clock is still worth a moment.
  const allowedMs = Math.min(PARSING_MS, Math.max(200, endsAt - Date.now()));
  const html = decodeHtml(bytes, page.value.headers);
  const document = await readDocumentWithin(allowedMs, page.value.url, html, state === "whole");
  if (!document || (state === "whole" && !document.whole))
    gaps.add("The page's markup is too tangled to read in full.");
  return document ? found(document) : unavailable("The page's markup is too tangled to read in time.");
}
