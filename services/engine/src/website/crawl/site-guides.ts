import { createRequire } from "node:module";
import { Readable } from "node:stream";
import { readBody } from "../../network/body.ts";
import { NetworkFailure } from "../../network/failure.ts";
import { redirectLocation, type HttpResponse } from "../../network/http-client.ts";
import type { ScanRun } from "../../scan-run.ts";
import { isOffSite } from "../../web/domains.ts";
import { webUrl } from "../../web/web-url.ts";
import { isSuccess } from "../collectors/chain.ts";
import type { SiteClient } from "../site-client.ts";
import { mayChangeSomething } from "./page-links.ts";

// Its types describe a default export that it does not have.
const parseRobots: typeof import("robots-parser").default = createRequire(import.meta.url)("robots-parser");

const AGENT = "Watchpost";
const MOST_REDIRECTS = 3;
const MOST_ROBOTS_LINES = 2000;
/** Matching takes a rule's length times an address's, and the site chooses both. */
const MOST_MATCHED_CHARACTERS = 300;
/** A page's links are all matched in one go, so this is also how long others may have to wait. */
const MATCHING_MS = 200;
const MOST_SITEMAPS = 4;
const MOST_SITEMAP_PAGES = 500;
const LOCATION = /<loc>\s{0,40}(?:<!\[CDATA\[)?([^<\s\]]{1,2000})/g;

export interface Robots {
  forbids: (url: URL) => boolean;
  sitemaps: URL[];
  /** The server failed, which RFC 9309 says to take as forbidding everything. */
  isUnreadable: boolean;
}

/** The start of a large file is enough, so unlike a page's, its size is no gap in the report. */
async function fetchGuide(start: URL, site: SiteClient, run: ScanRun): Promise<HttpResponse | NetworkFailure> {
  for (let url = start, redirects = 0; ; redirects++) {
    const reply = site.spend() ?? (await run.network.http.scanned.send({ url }));
    const next = reply instanceof NetworkFailure ? undefined : webUrl(redirectLocation(reply), url);
    if (!next || redirects === MOST_REDIRECTS || isOffSite(next, start) || mayChangeSomething(next)) return reply;
    url = next;
  }
}

export async function readRobots(home: URL, site: SiteClient, run: ScanRun): Promise<Robots> {
  const url = new URL("/robots.txt", home);
  const reply = await fetchGuide(url, site, run);
  if (reply instanceof NetworkFailure || reply.status >= 500)
    return { forbids: () => true, sitemaps: [], isUnreadable: true };
  const lines = isSuccess(reply.status) ? reply.body.bytes.toString().split(/\r\n?|\n/, MOST_ROBOTS_LINES) : [];
  const robots = parseRobots(url.href, lines.map((line) => line.slice(0, MOST_MATCHED_CHARACTERS)).join("\n"));
  const answers = new Map<string, boolean>();
  let spentMs = 0;
  return {
    // Once the time is spent, what was allowed stays allowed, and the rest is left alone.
    forbids({ pathname, search }) {
      const path = (pathname + search).slice(0, MOST_MATCHED_CHARACTERS);
      const known = answers.get(path);
      if (known !== undefined || spentMs > MATCHING_MS) return known ?? true;
      const before = process.threadCpuUsage();
      const isForbidden = robots.isDisallowed(home.origin + path, AGENT) === true;
      const { user, system } = process.threadCpuUsage(before);
      spentMs += (user + system) / 1000;
      answers.set(path, isForbidden);
      return isForbidden;
    },
    sitemaps: robots.getSitemaps().flatMap((address) => webUrl(address, home) ?? []),
    isUnreadable: false,
  };
}

async function readSitemap(url: URL, site: SiteClient, run: ScanRun): Promise<{ isIndex: boolean; urls: URL[] }> {
  const reply = await fetchGuide(url, site, run);
  if (reply instanceof NetworkFailure || !isSuccess(reply.status)) return { isIndex: false, urls: [] };
  const { bytes } = reply.body;
  const encodings = bytes[0] === 0x1f && bytes[1] === 0x8b ? ["gzip"] : [];
  const body = await readBody(Readable.from([bytes]), encodings, run.limits.responseBytes, run.network.signal);
  const xml = body.bytes.toString();
  const urls = xml
    .matchAll(LOCATION)
    .take(MOST_SITEMAP_PAGES)
    .flatMap(([, address]) => [webUrl(address?.replaceAll("&amp;", "&"), url) ?? []].flat());
  return { isIndex: xml.includes("<sitemapindex"), urls: [...urls] };
}

/** The pages in the sitemaps that robots.txt names, or else in the one at the address that the standard gives. */
export async function listSitemapPages(
  { home, named, forbids }: { home: URL; named: URL[]; forbids: (url: URL) => boolean },
  site: SiteClient,
  run: ScanRun,
): Promise<URL[]> {
  const readAll = (urls: URL[]): Promise<Awaited<ReturnType<typeof readSitemap>>[]> => {
    const own = urls.filter((url) => !isOffSite(url, home) && !forbids(url) && !mayChangeSomething(url));
    // Of a shop's many sitemaps, the one for its fixed pages has the checkout.
    const chosen = own.toSorted((a, b) => Number(/page/i.test(b.pathname)) - Number(/page/i.test(a.pathname)));
    return Promise.all(chosen.slice(0, MOST_SITEMAPS).map((url) => readSitemap(url, site, run)));
  };
  const first = await readAll(named.length > 0 ? named : [new URL("/sitemap.xml", home)]);
  const inner = await readAll(first.flatMap(({ isIndex, urls }) => (isIndex ? urls : [])));
  return [...first, ...inner].flatMap(({ isIndex, urls }) => (isIndex ? [] : urls));
}
