import https from "node:https";
import { advance, NO_PROGRESS, percentDone } from "@watchpost/contracts/progress";
import { parseTarget } from "@watchpost/contracts/target/parse-target";
import { outlineReport } from "@watchpost/format/report-outline";
import { createAuthority } from "@watchpost/lab/authority";
import { heldPage } from "@watchpost/lab/held-page";
import { listen } from "@watchpost/lab/listen";
import { SAMPLES } from "@watchpost/lab/samples";
import { page, redirect } from "@watchpost/lab/site";
import { withoutLapsedFindings } from "../src/judging/lapse.ts";
import { closing, HSTS } from "./cases/case.ts";
import { row, statuses, useLab } from "./support/lab-engine.ts";

const world = useLab();

test.each(SAMPLES)("the sample $site.domain earns $grade, and its rows add up", async ({ site, grade }) => {
  world.lab.add(site);
  const { checks, scoring, ...report } = await world.scan(site.domain);
  const sum = (field) => checks.reduce((total, check) => total + check[field], 0);
  expect(report.grade).toBe(grade);
  expect(scoring).toMatchObject(grade ? { earned: sum("earned"), possible: sum("weight") } : { state: "withheld" });
});

test.each([
  ["does not exist", () => "nowhere.test", "unregistered-target", /nowhere\.test does not exist/],
  ["has no address", () => world.add({ dns: { "@ A": null } }), "unregistered-target", /no web address/],
  ["the resolver fails on", () => world.add({ dns: { "@ A": "SERVFAIL" } }), "resolver-failed", /SERVFAIL/],
  ["the resolver ignores", () => world.add({ dns: { "@ A": "silent" } }), "resolver-failed", /did not answer/],
])("a name that %s is refused", async (_name, target, code, message) => {
  await expect(world.scan(target(), { LIMIT_REQUEST_MS: "3000" })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test("an alias of a name that is gone is reported as a takeover risk, and not refused as a typo", async () => {
  const report = await world.scan(world.add({ dns: { "@ CNAME": ["gone.example"] } }));
  expect(report).toMatchObject({ grade: null, pulse: { answer: "down" } });
  expect(row(report, "dns-exposure")).toMatchObject({
    status: "fail",
    severity: "high",
    summary: expect.stringContaining("is an alias of gone.example"),
    impact: expect.stringContaining("claim"),
  });
  expect(JSON.stringify(report)).not.toContain("Check the spelling");
});

test.each(["lab-shop.github.io", "lab-shop.myshopify.com", "lab-shop.squarespace.com"])(
  "%s is not judged on its platform's mail records",
  async (domain) => {
    world.add({ domain, dns: { "@ TXT": null, "_dmarc TXT": null } });
    const report = await world.scan(domain);
    expect(row(report, "dmarc").status).toBe("not-applicable");
    expect(row(report, "email-spoofing").status).toBe("not-applicable");
    expect(report.grade).toBe("A+");
  },
);

test("a resolver that is down gives way to the next", async () => {
  const report = await world.scan(world.add(), {
    LIMIT_REQUEST_MS: "5000",
    SCAN_DNS_SERVERS: `127.0.0.9:9,${world.lab.settings.SCAN_DNS_SERVERS}`,
  });
  expect(report.grade).toBe("A+");
});

test("a site is read at its second address when the first is down", async () => {
  const report = await world.scan(world.add({ dns: { "@ A": ["127.0.0.9", "127.0.0.1"] } }), {
    SCAN_ALLOW_CIDRS: "127.0.0.0/8",
  });
  expect(report.grade).toBe("A+");
});

test("mail checks use the registrable domain of a subdomain, on any allowed port", async () => {
  const report = await world.scan(`www.${world.add()}:8443/`);
  expect(report.grade).toBe("A+");
  expect(statuses(report)).toMatchObject({ dmarc: "pass", "email-spoofing": "pass" });
});

test("behind a bad certificate the page is still read", async () => {
  const report = await world.scan(world.add({ certificate: "untrusted" }));
  expect(report.score).toBe(39);
  expect(row(report, "csp").status).toBe("pass");
});

test.each([
  ["no HTTPS", (host) => ({ pages: { [`http://${host}/`]: {} } }), "http-https", "tls-ssl", closing(443)],
  [
    "a step down to HTTP",
    (host) => ({ pages: { "/": redirect(`http://${host}/`), [`http://${host}/`]: {} } }),
    "redirects",
    "http-https",
    {},
  ],
])("%s fails two rows and counts once", async (_name, site, second, first, settings) => {
  const report = await world.scan(world.add(site), settings);
  expect(row(report, first)).toMatchObject({ status: "fail", weight: 6 });
  expect(row(report, second)).toMatchObject({ status: "fail", weight: 0, countedWith: first });
});

test("progress waits for the work, and ends with every stage finished", async () => {
  const held = heldPage();
  let progress = NO_PROGRESS;
  const scanning = world.scan(world.add({ pages: held.pages }), {}, (event) => (progress = advance(progress, event)));

  await held.asked;
  const findState = (stage) => progress.stages.find(({ id }) => id === stage).state;
  expect(findState("page")).toBe("running");
  expect(findState("scripts")).toBe("waiting");
  held.release();
  await scanning;
  expect(percentDone(progress)).toBe(100);
});

test("a Web Risk finding goes when its answer expires, and takes the grade with it", async () => {
  const report = await world.scan(world.add({ webRisk: { threatTypes: ["MALWARE"] } }));
  const expiry = new Date(row(report, "malware").showUntil);
  expect(withoutLapsedFindings(report, new Date(expiry - 1))).toMatchObject({ grade: "F" });

  const later = withoutLapsedFindings(report, expiry);
  expect(later).toMatchObject({ grade: null, score: null });
  expect(statuses(later)).toMatchObject({ malware: "not-checked", csp: "pass" });
  expect(JSON.stringify(later)).not.toContain("suspected");
});

test("a listing that lapses leaves another list's standing", async () => {
  const report = await world.scan(world.add({ webRisk: { threatTypes: ["MALWARE"] }, urlhaus: ["online"] }));
  const later = row(withoutLapsedFindings(report, new Date(row(report, "malware").showUntil)), "malware");
  expect(later).toMatchObject({ status: "fail", findings: [{ subject: expect.stringMatching(/^URLhaus/) }] });
  expect(JSON.stringify({ ...later, source: "" })).not.toMatch(/suspected|Google/);
});

test.each([
  ["an expired certificate and old TLS", { certificate: "expired", oldTls: true }, ["certificate-expiry", "old-tls"]],
  ["no HSTS and no nosniff", { headers: { [HSTS]: null, "x-content-type-options": null } }, ["hsts", "nosniff"]],
])("%s are two findings of one row", async (_name, site, rules) => {
  const failed = (await world.scan(world.add(site))).checks.filter(({ status }) => status === "fail");
  expect(failed).toMatchObject([{ findings: rules.map((rule) => ({ rule, status: "fail" })) }]);
});

test("a certificate's name is judged even when its verification stops at another fault", async () => {
  const { key, cert } = await (await createAuthority("A stranger")).issue("elsewhere.test", 60);
  const server = await listen(https.createServer({ key, cert }, (_request, response) => response.end()));
  const SCAN_PORT_MAP = `${world.lab.settings.SCAN_PORT_MAP},443:${server.port}`;
  const report = await world.scan(world.add(), { SCAN_PORT_MAP }).finally(server.close);
  expect(row(report, "tls-ssl").findings).toMatchObject([{ rule: "certificate-trust" }, { rule: "certificate-name" }]);
});

test("a scan starts from a fresh admission's answers, which the guard judges again, and asks anew after an old one", async () => {
  let asked = 0;
  const target = parseTarget("website", world.add({ dns: { "@ A": () => (asked++, ["127.0.0.1"]) } })).value;
  const engine = world.engine();
  const admission = await engine.admit(target);
  expect((await engine.scan(target, { admission })).grade).toBe("A+");
  expect(asked).toBe(1);
  await engine.scan(target, { admission: { ...admission, at: Date.now() - 60_000 } });
  expect(asked).toBe(2);

  const stricter = world.engine({ SCAN_ALLOW_CIDRS: "127.0.0.2/32" });
  await expect(stricter.scan(target, { admission: { ...admission, at: Date.now() } })).rejects.toThrow(/private/);
  expect(asked).toBe(2);
});

test("a second scan uses the first's connection to a provider, and never its connection to the site", async () => {
  const sockets = { provider: new Set(), site: new Set() };
  const noting = (who, body) => (request) => (sockets[who].add(request.socket), { body });
  const provider = world.add({ pages: { "/v1/uris:search": noting("provider", "{}") } });
  const site = world.add({ pages: { "*": noting("site") } });
  const engine = world.engine({ WEB_RISK_API_URL: `https://${provider}` });
  for (const path of ["one", "two"]) await engine.scan(parseTarget("website", `${site}/${path}`).value);
  expect(world.requestsTo(provider)).toHaveLength(2);
  expect(sockets).toMatchObject({ provider: { size: 1 }, site: { size: 2 } });
});

describe("advice is safe to follow", () => {
  test("a suggested policy vouches for nothing on the page, and lists it for the owner to confirm", async () => {
    const body = page(
      '<script src="https://planted.example/a.js"></script><script>track("SECRET", a1b2c3d4e5)</script>',
    );
    const report = await world.scan(world.add({ headers: { "content-security-policy": null }, body }));
    const snippets = row(report, "csp").fix.steps.flatMap((step) => step.snippets ?? []);
    const { lists, policies } = Object.groupBy(snippets, ({ format }) => (format === "text" ? "lists" : "policies"));

    expect(policies[0].value).toContain("Content-Security-Policy-Report-Only");
    expect(JSON.stringify(policies)).not.toMatch(/planted|sha256|unsafe/);
    expect(lists.map(({ value }) => value)).toEqual(["https://planted.example", "track(…, …)"]);
  });

  test("HTTPS comes before the Secure flag, which would otherwise sign everyone out", async () => {
    const domain = world.add((host) => ({
      headers: { "set-cookie": "PHPSESSID=a" },
      pages: { [`http://${host}/`]: {} },
    }));
    const report = await world.scan(domain, closing(443));
    expect(outlineReport(report).findings.map((one) => one.row.id)).toEqual([
      "tls-ssl",
      "http-https",
      "session-security",
    ]);
    expect(row(report, "session-security").fix.steps[0].text).toMatch(/^First move the site to HTTPS/);
  });

  test("a sender policy comes before an enforced DMARC policy", async () => {
    const report = await world.scan(world.add({ dns: { "@ TXT": null, "_dmarc TXT": null } }));
    expect(outlineReport(report).findings.map((one) => one.row.id)).toEqual(["email-spoofing", "dmarc"]);
  });
});
