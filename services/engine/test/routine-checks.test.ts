import { ADVISORY_FEED } from "@watchpost/lab/providers/provider-site";
import { page, script } from "@watchpost/lab/site";
import { parseAdvisories } from "../src/providers/advisories.ts";
import { identifyWithin } from "../src/web/identify-libraries.ts";
import { row, useLab } from "./support/lab-engine.ts";
import { useSharedCache } from "./support/shared-cache.ts";

const HOUR_MS = 3_600_000;
const world = useLab();
const shared = useSharedCache();
const check = (domain, monitoring) =>
  world.engine({}, shared.cache).scan({ kind: "website", target: `https://${domain}/` }, { monitoring });

test("a routine check searches for look-alikes once a day and says when, and any other scan searches afresh", async () => {
  world.lab.add({ domain: "harbourbakery.test" }, { domain: "meadowdairy.test" });
  const first = await check("harbourbakery.test", "routine");
  await check("meadowdairy.test", "routine");
  for (const domain of ["harborbakery.test", "meadowdary.test"])
    world.lab.add({ domain, registration: { ageDays: 1 } });
  shared.pass(HOUR_MS);

  const reused = row(await check("harbourbakery.test", "routine"), "typosquatting");
  expect(reused.status).toBe("pass");
  expect(Date.parse(reused.checkedAt)).toBeLessThanOrEqual(Date.parse(first.finishedAt));
  expect(row(await check("harbourbakery.test"), "typosquatting").status).toBe("fail");
  expect(row(await check("harbourbakery.test", "afresh"), "typosquatting").status).toBe("fail");
  expect(row(await check("harbourbakery.test", "routine"), "typosquatting").status).toBe("fail");

  shared.pass(22 * HOUR_MS);
  expect(row(await check("meadowdairy.test", "routine"), "typosquatting").status).toBe("fail");
});

test("a routine check sees a new listing on a blocklist at once", async () => {
  const domain = world.add();
  expect(row(await check(domain, "routine"), "malware").status).toBe("pass");
  world.lab.add({ domain, webRisk: { threatTypes: ["MALWARE"] } });
  expect(row(await check(domain, "routine"), "malware").status).toBe("fail");
});

test("a routine check opens another connection when a script holds up the first", async () => {
  const second = Promise.withResolvers();
  const domain = world.add({
    body: page('<script src="/held.js"></script><script src="/second.js"></script>'),
    pages: {
      "/held.js": () => second.promise.then(() => script("/*! jQuery v2.2.4 */")),
      "/second.js": () => {
        second.resolve();
        return script("");
      },
    },
  });
  const report = await check(domain, "routine");
  expect(report.gaps).toEqual([]);
  expect(row(report, "js-libs").status).toBe("fail");
});

describe("a script that was searched before", () => {
  const text = "/*! jQuery v1.12.4 */";
  const feed = parseAdvisories(JSON.stringify(ADVISORY_FEED));
  const search = (source, advisories = feed) => identifyWithin(60_000, source, advisories);

  test("is reported where it is now, and not where it was first seen", async () => {
    await search({ address: "https://one.test/a.js", text });
    expect(await search({ address: "https://two.test/b.js", text })).toMatchObject([
      { name: "jquery", where: "https://two.test/b.js" },
    ]);
  });

  test("is searched again when its text, its address or the feed is different", async () => {
    const address = "https://one.test/jquery-1.12.4.js";
    expect(await search({ address, text })).toMatchObject([{ version: "1.12.4", by: "content" }]);
    expect(await search({ address, text: "/*! jQuery v3.7.1 */" })).toMatchObject([{ version: "3.7.1" }]);
    expect(await search({ address, text: "minified()" })).toMatchObject([{ version: "1.12.4", by: "address" }]);
    expect(await search({ address: "https://one.test/shop.js", text: "minified()" })).toEqual([]);
    const { jquery, ...others } = ADVISORY_FEED;
    const newer = parseAdvisories(JSON.stringify({ ...others, renamed: jquery }));
    expect(await search({ address, text }, newer)).toMatchObject([{ name: "renamed" }]);
  });
});
