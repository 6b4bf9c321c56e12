import assert from "node:assert/strict";
import type { Lab } from "@watchpost/lab/lab";
import { ADVISORY_FEED } from "@watchpost/lab/providers/provider-site";
import { json, page, redirect, script, type Handler, type Site } from "@watchpost/lab/site";
import { numbered, partial } from "../expect.ts";
import type { World } from "../world.ts";

const SECONDS = 10;
const MOST_REPORT_CHARACTERS = 300_000;

/** The real feed has patterns that backtrack as this one does. The lab's has none. */
export function withSlowPattern(lab: Lab): Record<string, string> {
  const slow = { vulnerabilities: [], extractors: { filecontent: ["var \\w+=.*slowlib-(§§version§§)"] } };
  lab.add({ domain: "slow-feed.test", pages: { "/": json({ ...ADVISORY_FEED, slow }) } });
  return { SCAN_JS_ADVISORIES: "https://slow-feed.test/" };
}

/** Each is within every limit on size, and is built to cost far more than its size. */
export async function tryHostilePages({ attempt, visitor, site, lab }: World): Promise<void> {
  const isCut = (what: string, hostile: Omit<Site, "domain">, naming = /too tangled/): Promise<void> =>
    attempt(what, SECONDS, async () => partial(await visitor().scan(site(hostile)), naming));

  await isCut("A style of 1 MB that 100,000 paragraphs reopen", {
    body: `<p><b style="${"a:b;".repeat(250_000)}">${"<p>a".repeat(100_000)}`,
  });
  await isCut("Markup nested 400,000 deep", { body: "<div>".repeat(400_000) });
  const reopened = `<p>${numbered(400, (at) => `<b id=${at}>`)}${"<p>a".repeat(400_000)}`;
  await isCut("400 tags that each of 400,000 paragraphs reopens", { body: reopened });
  const base = `<base href="/${"a".repeat(100_000)}/">`;
  await isCut("100,000 links from a base of 100 kB", { body: page("<a href=a>a</a>".repeat(100_000), base) });
  await isCut(
    "Five scripts that make a pattern backtrack",
    {
      body: page(numbered(5, (at) => `<script src="/${at}.js"></script>`)),
      pages: { "*": script("var a=".repeat(300_000)) },
    },
    /could not be searched in the time/,
  );
  const survives = (what: string, target: string): Promise<void> =>
    attempt(what, SECONDS, async () => {
      const { checks } = await visitor().scan(target);
      const characters = JSON.stringify(checks).length;
      assert.ok(characters < MOST_REPORT_CHARACTERS, `The report has ${characters} characters`);
      return `A report of ${Math.round(characters / 1000)} kB`;
    });
  const errors = "<q>SQLSTATE[HY000] ORA-00001: MongoServerError: SQLITE_ERROR: [SQL Server] Mysql2::Error</q>".repeat(
    200,
  );
  await survives("1,200 quoted errors before 140,000 quotations", site({ body: errors + "<q>a</q>b".repeat(140_000) }));
  await survives("400,000 stray end tags, 500 deep", site({ body: "<span>".repeat(500) + "</x>".repeat(400_000) }));
  await survives(
    "45,000 hidden spam links",
    site({ body: numbered(45_000, (at) => `<a hidden href=//a${at}.test>casino</a>`) }),
  );
  await survives(
    "A media type with 250,000 spaces",
    site({ headers: { "content-type": `text/${" ".repeat(250_000)}html` } }),
  );
  await survives(
    "A header with 35,000 policies",
    site({ headers: { "content-security-policy": numbered(35_000, (at) => `a${at},`) } }),
  );
  const withCookies: Handler = (_request, _response, { search }) =>
    redirect(`/${search || "?"}a`, {
      "set-cookie": Array.from({ length: 7000 }, (_, at) => `sid${search.length}x${at}=a`),
    });
  await survives("Redirects that each set 7,000 cookies", site({ pages: { "/": withCookies } }));
  await survives("A redirect to a name with no ASCII form", site({ pages: { "/": redirect("//%C3%A9xn--a.test/") } }));
  const senders = [`v=spf1 ${numbered(60, (at) => `include:a${at}.wide.test `)}-all`];
  lab.add({
    domain: "wide.test",
    dns: { "* TXT": [`v=spf1 ${numbered(40, (at) => `include:b${at}.wide.test `)}${"a ".repeat(25_000)}`] },
  });
  await survives("SPF includes of 25,000 terms each", `jo@${site({ dns: { "@ TXT": senders } })}`);

  await attempt("Eight scans at once of the reopening tags", 2 * SECONDS, async () => {
    const reports = await Promise.all(Array.from({ length: 8 }, () => visitor().scan(site({ body: reopened }))));
    return reports.map((report) => partial(report, /too tangled/))[0] ?? "";
  });
}
