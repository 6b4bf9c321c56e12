import { access, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { DEFAULT_TARGET_LIMITS } from "@watchpost/contracts/target/target";
import { openInput } from "../src/scan/input-file.ts";
import { ProgressLine } from "../src/scan/progress-line.ts";
import { parseLines, useWatchpost } from "./support/watchpost.ts";

const world = useWatchpost();
const scan = (...args) => world.run(["scan", ...args]);

test("a report can be read in a terminal, with its fixes", async () => {
  const { code, stdout, stderr } = await world.start(["scan", "website", "bookshop.test"]).ended;
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toMatch(/^https:\/\/bookshop\.test\/\nGrade B, 89\/100 · 17 of 20 checked · 2 problems to fix\n/);
  expect(stdout).toContain(`set $script_policy "script-src 'self'; object-src 'none'; base-uri 'self'";\n`);
  expect(stdout).not.toContain("\u001b");
});

test("--owner reads the pages that it is given, and the report names its depth and pages", async () => {
  world.lab.add({ domain: "deep.test", pages: { "/members": {} }, headers: { "x-powered-by": "PHP/99.1.2" } });
  const { stdout } = await scan("website", "--owner", "--page", "/members", "deep.test");
  expect(stdout).toContain("Nothing found on the 2 pages that we read\nOwner's scan of 2 pages\n");
  expect(stdout).toContain("Software seen (1)\n  PHP 99.1.2\n");
  expect(stdout).toContain("Pages read (2)\n  https://deep.test/ (first page)\n  https://deep.test/members\n");
});

test.each([
  [["website", "--page", "/a"], "--page needs --owner."],
  [["website", "--full", "--basket-link", "/a"], "--basket-link needs --owner."],
  [["email", "--full"], "--full is only for websites."],
  [["website", "--owner", "--page", "https://other.test/"], "Named page 1 must be a path"],
])("%j is refused", async (args, message) => {
  expect(await scan(...args, "bakery.test")).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("JSON comes a line a target in the order given, and a refusal stops nothing", async () => {
  // The first target cannot finish until the last has begun.
  const lastBegun = Promise.withResolvers();
  world.lab.add(
    { domain: "first.test", pages: { "/": () => lastBegun.promise } },
    { domain: "last.test", pages: { "/": () => lastBegun.resolve({}) ?? {} } },
  );
  const result = await scan(
    "website",
    "--json",
    "--fail-under",
    "A",
    "first.test",
    "two words",
    "gadgets.test",
    "last.test",
  );
  expect(parseLines(result).map(({ input, grade, error }) => [input, grade ?? error.code])).toEqual([
    ["first.test", "A+"],
    ["two words", "invalid-target"],
    ["gadgets.test", "F"],
    ["last.test", "A+"],
  ]);
  expect(result.code).toBe(2);
});

test("with a concurrency of 1, one site is finished before the next begins", async () => {
  const from = world.lab.requests.length;
  await scan("website", "--concurrency", "1", "bakery.test", "bookshop.test");
  const hosts = world.lab.requests.slice(from).map(({ url }) => url.hostname);
  expect(hosts.lastIndexOf("bakery.test")).toBeLessThan(hosts.indexOf("bookshop.test"));
});

test.each([
  ["bookshop.test", "b", 0],
  ["bookshop.test", "A", 1],
  ["tickets.test", "F", 1],
])("%s with --fail-under %s exits %d", async (target, grade, code) => {
  expect((await scan("website", "--fail-under", grade, target)).code).toBe(code);
});

test("--parse-only reads every kind from standard input, and asks nobody", async () => {
  const from = world.lab.requests.length;
  const { child, ended } = world.start(["scan", "auto", "--parse-only", "--json", "--input", "-"]);
  child.stdin.end("bakery.test\nx.com/Bakery\n");
  expect(parseLines(await ended)).toEqual([
    { input: "bakery.test", kind: "website", target: "https://bakery.test/" },
    { input: "x.com/Bakery", kind: "social", target: "bakery", platform: "x" },
  ]);
  expect(world.lab.requests).toHaveLength(from);
});

test("--input finds a table's column, drops duplicates, and names a bad row by its number", async () => {
  const file = join(world.folder, "numbers");
  await writeFile(file, "Shop;MOBILE\r\nBakery;7700900123\r\nGarage;4,47E+11\r\nBakery;07700 900123\r\n");
  const run = (...flags) => scan("phone", "--parse-only", "--input", file, ...flags);
  expect(await run()).toEqual({
    code: 2,
    stdout: "phone\t+447700900123\n",
    stderr: expect.stringMatching(/Dropped 1 duplicate\.\nRefused row 3, "4,47E\+11": A spreadsheet has rounded/),
  });
  expect(parseLines(await run("--json"))[1]).toMatchObject({
    input: "4,47E+11",
    row: 3,
    error: { code: "invalid-target" },
  });
});

test.each([[[]], [["--json"]]])("typed control codes cannot steer the terminal, with %j", async (flags) => {
  const { stdout, stderr } = await scan("website", ...flags, "a\u001b[2J\u009b\u202e b");
  expect(stdout + stderr).toMatch(/^[^\p{Cc}\p{Cf}]+\n$/u);
});

test.each([
  [["website"], /Name a target/],
  [["fax", "a.test"], /Allowed choices are website, email/],
  [["website", "--concurrency", "0", "a.test"], /from 1 to 64/],
  [["website", "--fail-under", "E", "a.test"], /one of A\+, A, B/],
  [["website", "--input", "/no/such/file"], /no such file/],
  [["website", "--sarif", "--json", "a.test"], /--sarif. cannot be used with option .--json/],
  [["website", "--sarif", "--parse-only", "a.test"], /--sarif. cannot be used with option .--parse-only/],
  [["email", "jo@gmail"], /Did you mean jo@gmail\.com\?/],
])("%j exits 2 and says why", async (args, message) => {
  expect(await scan(...args)).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("the process exits with the command's status", async () => {
  expect((await world.start(["scan", "fax", "a.test"]).ended).code).toBe(2);
});

test("a platform's own steps are printed with a fix", async () => {
  world.lab.add({
    domain: "blog.test",
    headers: {
      server: "Apache",
      "content-security-policy": null,
      link: '<https://blog.test/wp-json/>; rel="https://api.w.org/"',
    },
  });
  expect((await scan("website", "blog.test")).stdout).toMatch(/WordPress[^]*\.htaccess/);
});

test("--help lists the options and the exit statuses", async () => {
  expect(await scan("--help")).toMatchObject({ code: 0, stdout: expect.stringMatching(/--fail-under[^]*Exit status/) });
});

test.each([
  [true, "\r\u001b[2K0% shop.test Opening\r\u001b[2K"],
  [false, null],
])("progress is drawn only on a terminal (%s)", (isTTY, drawn) => {
  const stream = Object.assign(new PassThrough({ encoding: "utf8" }), { isTTY });
  const line = new ProgressLine(stream, 1);
  const follow = line.follow("shop.test");
  follow({ type: "started", stages: [{ id: "page", label: "Opening" }] });
  stream.read();
  follow({ type: "stage-started", stage: "page" });
  line.finishOne();
  expect(stream.read()).toBe(drawn);
});

describe("a file of targets", () => {
  const TEXT = "café.example\nshop.example\n";
  const read = async (contents, limits = {}) => {
    await writeFile(join(world.folder, "targets"), contents);
    const options = { kind: "auto", targetLimits: DEFAULT_TARGET_LIMITS };
    const { entries } = await openInput(join(world.folder, "targets"), limits)(options);
    return entries.map(({ input }) => input);
  };

  test("is read as its bytes were saved", async () => {
    expect(await read(Buffer.from(TEXT, "utf16le").swap16())).toEqual(["café.example", "shop.example"]);
  });

  test.each([
    ["PK\u0003\u0004\0\0", {}, /not a text file/],
    ["\n\n", {}, /no targets/],
    [TEXT, { LIMIT_UPLOAD_ROWS: "1" }, /limit of 1 targets/],
    [TEXT, { LIMIT_UPLOAD_BYTES: "10" }, /limit of 10 bytes/],
  ])("%# is refused with its cause", async (contents, limits, message) => {
    await expect(read(contents, limits)).rejects.toThrow(message);
  });
});

test("auto scans every kind, in order, and asks no provider about a person", async () => {
  const { code, stdout } = await scan(
    "auto",
    "--json",
    "sales@garage.test",
    "07700 900456",
    "github.com/samplebakery",
    "bakery.test",
  );
  expect(code).toBe(0);
  expect(parseLines({ stdout }).map(({ kind, platform, checks }) => [kind, platform, checks.length])).toEqual([
    ["email", undefined, 20],
    ["phone", undefined, 20],
    ["social", "github", 20],
    ["website", undefined, 20],
  ]);
  expect(world.lab.requests.filter(({ url }) => /^(?:hibp|lookups|numbers|keys|pictures)\./.test(url.host))).toEqual(
    [],
  );
});

test("a daily cap holds from one run to the next", async () => {
  const settings = { BLUESKY_DAILY_CAP: "2", XDG_CACHE_HOME: `${world.folder}/capped` };
  const run = async (handle) => (await world.run(["scan", "social", handle], settings)).stdout.replace(/\s+/g, " ");
  expect(await run("firstname")).not.toContain("today's allowance for Bluesky");
  expect(await run("secondname")).toContain("today's allowance for Bluesky");
});

test("a scan clears expired answers from the cache", async () => {
  const folder = join(world.folder, "stale/watchpost/providers");
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "answer"), "2020-01-01T00:00:00.000Z\n{}");
  await world.run(["scan", "phone", "07700 900456"], { XDG_CACHE_HOME: join(world.folder, "stale") });
  await expect(access(join(folder, "answer"))).rejects.toThrow("ENOENT");
});
