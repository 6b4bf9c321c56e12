import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { page, redirect, script, type Handler, type Site } from "@watchpost/lab/site";
import { partial, requestsTo, whole } from "../expect.ts";
import type { World } from "../world.ts";

const MEGABYTE = 1024 * 1024;
/** A scan's 15 seconds, and a little for the queue and for polling. */
const SCAN_SECONDS = 16;
type Pages = Pick<Site, "pages">;

/** Leads through `count` redirects to the page, each reply taking `delayMs`. */
function chain(count: number, delayMs = 0): Pages {
  const step: Handler = async (_request, _response, url) => {
    await sleep(delayMs);
    const at = Number(url.searchParams.get("at"));
    return at < count ? redirect(`/?at=${at + 1}`) : {};
  };
  return { pages: { "/": step } };
}

/** Scripts in ten folders, of which the first `moved` redirect once. */
function scripts(count: number, moved: number): Pages {
  const tags = Array.from({ length: count }, (_, at) => `<script src="/${at % 10}/a.js?at=${at}"></script>`);
  const file: Handler = (_request, _response, { searchParams }) =>
    Number(searchParams.get("at") ?? count) < moved ? redirect(`?from=${searchParams.get("at")}`) : script("");
  return { pages: { "/": { body: page(tags.join("")) }, "*": file } };
}

function gzipped(body: Buffer): Pages {
  return { pages: { "/": { headers: { "content-encoding": "gzip" }, body } } };
}

const endless: Handler = (_request, response) => {
  const more = (): unknown => response.destroyed || response.write("<p>More bread.</p>".repeat(4000), more);
  return void more();
};

export async function tryScans({ attempt, visitor, site, lab }: World): Promise<void> {
  const works = (what: string, seconds: number, pages: Pages): Promise<void> =>
    attempt(what, seconds, async () => whole(await visitor().scan(site(pages))));
  const isCut = (what: string, seconds: number, pages: Pages, naming: RegExp): Promise<void> =>
    attempt(what, seconds, async () => partial(await visitor().scan(site(pages)), naming));

  await works("A site that takes 13 s in all", SCAN_SECONDS, chain(3, 3250));
  await isCut("A site that takes 44 s in all", SCAN_SECONDS, chain(10, 4000), /limit of 15 seconds/);
  await works("A reply that takes 4.5 s", 7, chain(0, 4500));
  await isCut("A reply that never comes", 7, { pages: { "/": () => undefined } }, /within 5 seconds/);

  await attempt("A page that needs 40 requests", 5, async () => {
    const domain = site(scripts(20, 5));
    const seen = whole(await visitor().scan(domain));
    // The lab does not count the handshakes that try old protocols, on the bare name and on `www`.
    assert.equal(requestsTo(lab, domain) + 2, 40);
    return seen;
  });
  await attempt("A page that needs 10,000 requests", 5, async () => {
    const domain = site(scripts(5000, 5000));
    const seen = partial(await visitor().scan(domain), /limit of 40 requests/);
    assert.ok(requestsTo(lab, domain) <= 40, `${requestsTo(lab, domain)} requests were made`);
    return seen;
  });
  await works("10 redirects", 5, chain(10));
  await isCut("Redirects without end", 5, chain(Infinity), /limit of 10 redirects/);

  const product = '<li class="item"><a href="/shop/loaf"><img src="/img/loaf.png" alt="A loaf"> A fresh loaf</a></li>';
  const catalogue = page(product.repeat((2 * MEGABYTE - 1000) / product.length)).padEnd(2 * MEGABYTE);
  await works("A page of 2 MB once unpacked", 7, gzipped(gzipSync(catalogue)));
  const bomb = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MEGABYTE, " "))));
  await isCut("A page of 1 GB once unpacked", 7, gzipped(bomb), /larger than the 2 MB/);
  await isCut("A page without end", 7, { pages: { "/": endless } }, /larger than the 2 MB/);
}
