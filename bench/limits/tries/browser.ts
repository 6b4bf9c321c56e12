import assert from "node:assert/strict";
import type { Report } from "@watchpost/contracts/report";
import { page, script, type Site } from "@watchpost/lab/site";
import { numbered, partial, refusal, requestsTo } from "../expect.ts";
import type { World } from "../world.ts";

const SECONDS = 60;
/** Chromium's processes share most of their memory, which the meter counts for each. */
const MEGABYTES = 3072;
const MOST_REPORT_CHARACTERS = 1_000_000;

function linksTo(count: number, path: (at: number) => string): string {
  return numbered(count, (at) => `<a href="${path(at)}">Loaf ${at}</a>`);
}

function running(code: string): Omit<Site, "domain"> {
  return { body: page(`<p>Fresh bread</p><script>${code}</script>`), headers: { "content-security-policy": null } };
}

/** Full scans of sites that are too large, and of pages that are built to cost the browser or the worker dear. */
export async function tryBrowser({ attempt, member, site, lab }: World): Promise<void> {
  const scan = async (target: string): Promise<Report> => {
    const owner = await member();
    return owner.awaitReport(await owner.send("scans", { kind: "website", target, depth: "full" }));
  };
  const ends = (
    what: string,
    hostile: Omit<Site, "domain">,
    judge?: (report: Report, domain: string) => string,
  ): Promise<void> =>
    attempt(
      what,
      SECONDS,
      async () => {
        const domain = site(hostile);
        const report = await scan(domain);
        const characters = JSON.stringify(report).length;
        assert.ok(characters < MOST_REPORT_CHARACTERS, `The report has ${characters} characters`);
        return (
          judge?.(report, domain) ??
          `A ${report.depth} report of ${Math.round(characters / 1000)} kB. ${report.gaps[0] ?? ""}`
        );
      },
      MEGABYTES,
    );

  const names = Array.from({ length: 5000 }, (_, at) =>
    at.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz".charAt(Number(digit))),
  );
  for (const count of [24, 5000]) {
    const shop = { body: page(linksTo(count, (at) => `/loaf-${names[at]}`)), pages: { "*": {} } };
    await ends(`A site of ${count + 1} pages`, shop, ({ pages }) => {
      assert.equal(pages?.length, 25);
      return "25 pages were read";
    });
  }
  const asking = running("for (let n = 0; n < 2000; n++) fetch('/stock?' + n)");
  await ends("A page that makes 2,000 requests", { ...asking, pages: { "*": script("") } }, (report, domain) => {
    assert.ok(requestsTo(lab, domain) <= 400, `${requestsTo(lab, domain)} requests were made`);
    return partial(report, /./);
  });
  await ends("A script that never ends", running("for (;;);"), (report) => partial(report, /in the time allowed/));
  await ends("A script that makes 300,000 links", running("document.body.innerHTML = '<a href=/a>a</a>'.repeat(3e5)"));
  await ends(
    "A script that writes 20 MB of hidden text",
    running(
      "document.body.append(Object.assign(document.createElement('p'), { hidden: true, textContent: 'casino '.repeat(3e6) }))",
    ),
  );
  await ends(
    "A script that posts 200 messages of 1 MB",
    running(
      "for (let n = 0; n < 200; n++) fetch('//away.test/' + n, { method: 'POST', body: 'a'.repeat(1e6) }).catch(() => 0)",
    ),
  );
  await ends("20 scripts of 2 MB", {
    body: page(numbered(20, (at) => `<script src="/${at}.js"></script>`)),
    pages: { "*": (_request, _response, { pathname }) => script(`// ${pathname}\n${"var key='a';".repeat(170_000)}`) },
  });
  const rules = numbered(1999, (at) => `Disallow: /${"*a".repeat(60)}b${at}\n`);
  await ends("A robots.txt of 2,000 slow patterns", {
    body: page(linksTo(1000, (at) => `/${"a-".repeat(70)}${names[at]}`)),
    pages: { "/robots.txt": { headers: { "content-type": "text/plain" }, body: `User-agent: *\n${rules}` }, "*": {} },
  });

  await attempt(
    "The seventh full scan of a site in an hour",
    SECONDS,
    async () => {
      const target = site();
      for (let count = 0; count < 6; count++) await scan(target);
      return refusal(await (await member()).send("scans", { kind: "website", target, depth: "full" }), 429, /6/);
    },
    MEGABYTES,
  );
}
