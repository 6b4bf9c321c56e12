import * as fc from "fast-check";
import { detectKind } from "../src/target/detect-kind.ts";
import { parseTarget } from "../src/target/parse-target.ts";
import { TARGET_KINDS } from "../src/target/target.ts";

const SEEDED = { seed: 20, numRuns: 400 };

describe.each([
  [
    "website",
    [
      ["bakery.example", "https://bakery.example/"],
      ["\tHTTP://WWW.Bakery.Example./Cakes?size=a+b#menu\n", "http://www.bakery.example/Cakes?size=a+b"],
      ["\u200bbakery.example\u00a0", "https://bakery.example/"],
      ["<https://bakery.example>", "https://bakery.example/"],
      ['"bakery.example"', "https://bakery.example/"],
      ["//bakery.example/a", "https://bakery.example/a"],
      ["https:/bakery.example", "https://bakery.example/"],
      ["café.example", "https://xn--caf-dma.example/"],
      ["bakery。example", "https://bakery.example/"],
      ["bakery.example:443", "https://bakery.example/"],
      ["bakery.example:80", "http://bakery.example/"],
      ["bakery.example:8443/shop", "https://bakery.example:8443/shop"],
      ["bakery.example/@team", "https://bakery.example/@team"],
      ["bakery.example?from=jo@mail.example", "https://bakery.example/?from=jo@mail.example"],
      ["bakery.example/+441134960000", "https://bakery.example/+441134960000"],
      ["123.example", "https://123.example/"],
      ["192.0.2.10", "https://192.0.2.10/"],
      ["http://[2001:db8::1]/", "http://[2001:db8::1]/"],
      ["github.com/bakery/website", "https://github.com/bakery/website"],
      ["instagram.com", "https://instagram.com/"],
      ["x.com/login", "https://x.com/login"],
    ],
  ],
  [
    "email",
    [
      ["Orders+Web@Bakery.Example", "orders+web@bakery.example"],
      ['"Bakery, Orders" <orders@bakery.example>', "orders@bakery.example"],
      ["Orders/Sales <orders@bakery.example>;", "orders@bakery.example"],
      ["MAILTO:orders%2Bweb@bakery.example?subject=Hi", "orders+web@bakery.example"],
      ["o'clock@café.example.", "o'clock@xn--caf-dma.example"],
    ],
  ],
  [
    "phone",
    [
      ["0113 496 0000", "+441134960000"],
      ["(0113) 496-0000", "+441134960000"],
      ["0044 113 496 0000", "+441134960000"],
      ["+44 (0) 113 496 0000", "+441134960000"],
      ["(+44) 113 496 0000", "+441134960000"],
      ["\u202a+44\u00a0113\u2011496\u20110000\u202c", "+441134960000"],
      ["tel:+441134960000", "+441134960000"],
      ["441134960000.0", "+441134960000"],
      ['="01134960000"', "+441134960000"],
      ["0113.496.0000", "+441134960000"],
      ["０１１３４９６００００", "+441134960000"],
      ["7700900456", "+447700900456"],
      ["447700900456", "+447700900456"],
      ["12025550188", "+12025550188"],
    ],
  ],
  [
    "social",
    [
      ["@The_Bakery", "the_bakery"],
      ["@bakery.bsky.social", "bakery.bsky.social"],
    ],
  ],
])("a %s", (kind, rows) => {
  test.each(rows)("%j is %s", (input, target) => {
    expect(parseTarget("auto", input)).toEqual({ ok: true, value: { kind, target } });
  });
});

test.each([
  ["https://github.com/Bakery", "github"],
  ["bsky.app/profile/bakery", "bluesky"],
  ["https://m.youtube.com/@Bakery/videos", "youtube"],
  ["https://www.instagram.com/bakery/?igsh=abc", "instagram"],
  ["https://twitter.com/Bakery", "x"],
  ["t.me/bakery", "telegram"],
  ["discord.gg/bakery", "discord"],
  ["tiktok.com/@bakery?lang=en", "tiktok"],
  ["https://uk.linkedin.com/company/bakery/", "linkedin"],
  ["https://mastodon.social/@bakery", "mastodon"],
  ["@bakery@toots.example", "mastodon"],
])("%s is a profile on %s", (input, platform) => {
  expect(parseTarget("auto", input).value).toMatchObject({ kind: "social", target: "bakery", platform });
});

test("a named kind overrides the guess", () => {
  expect(parseTarget("social", "bakery.example").value).toEqual({ kind: "social", target: "bakery.example" });
  expect(parseTarget("website", "github.com/bakery").value.target).toBe("https://github.com/bakery");
  expect(parseTarget("social", "toots.example/@bakery").value).toMatchObject({ server: "toots.example" });
});

test.each([
  ["auto", " \u200b ", "invalid-target", /Enter something/],
  ["auto", "two words", "invalid-target", /no spaces/],
  ["auto", "bakery", "invalid-target", /no ending/],
  ["auto", "bakery..example", "invalid-target", /not a web address/],
  ["auto", "-bakery.example", "invalid-target", /not a web address/],
  ["auto", 'a"b.example', "invalid-target", /not a web address/],
  ["auto", "bakery\u001b.example", "invalid-target", /not a web address/],
  ["auto", "file:///etc/hosts", "invalid-target", /Only http/],
  ["auto", "javascript:alert(1)", "invalid-target", /Only http/],
  ["auto", "https://jo:secret@bakery.example/", "invalid-target", /password/],
  ["website", "jo@bakery.example", "invalid-target", /e-mail address/],
  ["website", "2130706433", "invalid-target", /not a web address/],
  ["website", "http://0x7f.1/", "invalid-target", /not a web address/],
  ["auto", "localhost", "private-target", /private network/],
  ["auto", "printer.local", "private-target", /private network/],
  ["auto", "bakery.example:22", "port-not-allowed", /80, 443, 8080, 8443/],
  ["auto", "jo@bakery", "invalid-target", /no ending/],
  ["auto", "jo..b@bakery.example", "invalid-target", /misplaced dot/],
  ["auto", "a@b@bakery.example", "invalid-target", /more than one @/],
  ["auto", "4,41E+11", "invalid-target", /spreadsheet/],
  ["auto", "0113 496", "invalid-target", /valid phone number/],
  ["auto", "@", "invalid-target", /handle/],
  ["auto", "@two words", "invalid-target", /handle/],
])("%s %j is refused as %s", (kind, input, code, message) => {
  expect(parseTarget(kind, input)).toMatchObject({
    ok: false,
    error: { code, message: expect.stringMatching(message) },
  });
});

test.each([
  ["email", "jo@gmail", /no ending/, "jo@gmail.com"],
  ["email", "jo@hotmail,co,uk", /not a domain/, "jo@hotmail.co.uk"],
  ["email", "jo@gmailcom", /no ending/, "jo@gmail.com"],
  ["email", "jo @ bakery.example", /space/, "jo@bakery.example"],
  ["email", "jo@@bakery.example", /more than one @|needs a name/, "jo@bakery.example"],
  ["email", "jo bloggs@bakery.example", /space/, undefined],
  ["email", "jo@bakery", /no ending/, undefined],
  ["phone", "O113 496 OOOO", /letters/, "+44 113 496 0000"],
  ["phone", "+0113 496 0000", /No country/, "+44 113 496 0000"],
  ["phone", "++44 113 496 0000", /valid phone/, "+44 113 496 0000"],
  ["phone", "0113 49", /too few/, undefined],
  ["phone", "0113 496 0000 0000", /too many/, undefined],
])("the mistyped %s %j is refused with its cause, and any suggestion", (kind, input, cause, suggestion) => {
  const { error } = parseTarget(kind, input);
  expect(error.message).toMatch(cause);
  expect(error.suggestion).toBe(suggestion);
  expect(error.message.endsWith(`Did you mean ${suggestion}?`)).toBe(suggestion !== undefined);
});

test("a number with no country code is read in the region that is set", () => {
  const limits = { maxLength: 100, ports: [], region: "US" };
  expect(parseTarget("phone", "(202) 555-0143", limits).value.target).toBe("+12025550143");
});

test("the limit on length is exact, and the refusal names it", () => {
  const atLimit = "https://bakery.example/".padEnd(2048, "a");
  expect(parseTarget("auto", atLimit).ok).toBe(true);
  expect(parseTarget("auto", `${atLimit}a`).error).toEqual({
    code: "target-too-long",
    message: expect.stringContaining("2,048"),
  });
});

describe("for any text", () => {
  const pieces = [
    "https://",
    "bakery",
    ".example",
    "@",
    "+44",
    "1134960000",
    "/",
    ":",
    "?",
    "%",
    " ",
    "<",
    ">",
    "'",
    "é",
    "\u202e",
    "\0",
    "x.com/",
  ];
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join("")),
  );
  // Nearly all arbitrary text is refused, so half of the inputs are good targets with a flaw.
  const targets = fc.constantFrom(
    ["website", "https://bakery.example/a?b"],
    ["website", "bakery.example"],
    ["email", "jo@bakery.example"],
    ["phone", "+44 113 496 0000"],
    ["social", "@bakery"],
    ["social", "x.com/bakery"],
  );
  const damage = fc.oneof(fc.string({ unit: "binary", maxLength: 1 }), fc.constantFrom(...pieces));
  const nearTargets = fc
    .tuple(targets, fc.nat(26), damage, fc.boolean())
    .map(([[kind, target], at, inserted, isDetected]) => ({
      kind: isDetected ? "auto" : kind,
      input: target.slice(0, at) + inserted + target.slice(at),
    }));
  const anyRequests = fc.record({ kind: fc.constantFrom("auto", ...TARGET_KINDS), input: text });

  test("a target that is accepted has no control code, and reads back as itself", async () => {
    await fc.assert(
      fc.property(fc.oneof(nearTargets, anyRequests), ({ kind, input }) => {
        const { value } = parseTarget(kind, input);
        fc.pre(value !== undefined);
        expect(value.target).not.toMatch(/[\p{Cc}\p{Cf}\s]/u);
        expect(parseTarget(value.kind, value.target).value?.target).toBe(value.target);
      }),
      SEEDED,
    );
  });

  test("what pasting adds changes nothing", async () => {
    const padding = fc.string({ unit: fc.constantFrom(" ", "\u00a0", "\u200b", "\ufeff", "\r", "\n", "\u200e") });
    await fc.assert(
      fc.property(text, padding, padding, (input, before, after) => {
        expect(parseTarget("auto", before + input + after)).toEqual(parseTarget("auto", input));
        expect(detectKind(before + input + after)).toBe(detectKind(input));
      }),
      SEEDED,
    );
  });
});

test("a UK number that is written in full reads as it does by the longer way, with a label", async () => {
  const national = fc.stringMatching(/^(?:[1-9]\d{9}|1624\d{6}|180020\d{4}|800\d{7}|7624\d{6})$/);
  await fc.assert(
    fc.property(fc.constantFrom("0", "+44", "+44 "), national, (prefix, digits) => {
      const written = `${prefix}${digits.slice(0, 4)} ${digits.slice(4)}`;
      expect(parseTarget("phone", written)).toEqual(parseTarget("phone", `Tel: ${written}`));
    }),
    { seed: 20, numRuns: 1000 },
  );
});
