import { readdirSync } from "node:fs";
import { reportSchema } from "@watchpost/contracts/report";
import { WEBSITE_CHECKS } from "../src/website/website-checks.ts";
import content from "./cases/content.ts";
import domain from "./cases/domain.ts";
import headers from "./cases/headers.ts";
import transport from "./cases/transport.ts";
import { row, useLab } from "./support/lab-engine.ts";

const CASES = { ...content, ...domain, ...headers, ...transport };
const world = useLab();
beforeAll(() => world.lab.add({ domain: "127.0.0.1" }));

test("there are 20 checks, each in the file that its id names", () => {
  const files = readdirSync(new URL("../src/website/checks", import.meta.url));
  expect(files).toHaveLength(20);
  expect(WEBSITE_CHECKS.map(({ id }) => `${id}.ts`).toSorted()).toEqual(files.toSorted());
});

describe.each(WEBSITE_CHECKS)("$id", ({ id, rules }) => {
  const cases = CASES[id] ?? [];

  test("has a case for every status that it declares, and for no other", () => {
    expect(new Set(cases.map(({ status }) => status))).toEqual(new Set(Object.keys(rules)));
  });

  test.each(cases)("$status: $name", async ({ status, site, input, settings, says = /./, severity, mayFail = [] }) => {
    const added = world.add(site);
    const report = await world.scan(input ?? added, settings);
    const result = row(report, id);

    expect(result).toMatchObject({ status, ...(severity && { severity }) });
    expect(JSON.stringify(result)).toMatch(says);
    expect(reportSchema.parse(report)).toEqual(report);
    const alsoFailed = report.checks.filter((other) => other.status === "fail" && other !== result);
    expect(alsoFailed.map((other) => other.id)).toEqual(mayFail);

    const isFinding = status === "fail" || status === "warn";
    expect(Boolean(result.impact && result.fix?.steps.length && result.evidence.length)).toBe(isFinding);
  });
});
