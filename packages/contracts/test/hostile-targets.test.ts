import { isDomainName } from "../src/target/host-name.ts";
import { parseTarget } from "../src/target/parse-target.ts";

// Node ends the process when a part of such a URL is set.
test.each([
  ["website", "éxn--a.test"],
  ["auto", "§xn--00"],
  ["email", "jo@éxn--a.test"],
  ["social", "https://éxn--a.test/@jo"],
  ["social", "@jo@xn--a.test"],
])("as a %s, %s has a name that no URL can hold, and is refused", (kind, input) => {
  expect(parseTarget(kind, input)).toMatchObject({ ok: false, error: { code: "invalid-target" } });
});

test("a name in Punycode counts only if it decodes", () => {
  expect(["xn--caf-dma.test", "xn--a.test"].map(isDomainName)).toEqual([true, false]);
});

test("runs of spaces round the @ and a dot are left out of the suggestion", () => {
  const gap = " ".repeat(400);
  expect(parseTarget("email", `jo${gap}@${gap}shop${gap}.${gap}test`).error.suggestion).toBe("jo@shop.test");
});
