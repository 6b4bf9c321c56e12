// Installs the last commit as a user would: outside the checkout, with Node 20, no mongod and an empty toolchain.
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { utils, write } from "@e965/xlsx";
import { dmarcXml } from "@watchpost/lab/mail/report-files";
import { apiAt } from "../../services/bff/test/support/api.ts";
import { createProgram } from "../../services/cli/src/program.ts";
import { timeless } from "../../services/cli/test/support/timeless.ts";
import { launch, useWatchpost } from "../../services/cli/test/support/watchpost.ts";
import { parts } from "../../scripts/launcher/workspace.mjs";
import { oldMachinePath } from "./old-machine.ts";

const ROOT = join(import.meta.dirname, "../..");
const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const GIT_URL = `git+${pathToFileURL(ROOT).href}`;
const TARBALL = `watchpost-${version}.tgz`;

/** The fence is TypeScript, so it goes up in Node 24, where the product runs. */
const FENCE = `if (process.features.typescript) await import("${process.env.NODE_OPTIONS.replace("--import=", "")}")`;

const world = useWatchpost();
const at = (...names) => join(world.folder, ...names);

/** For npm and git, which need this user's own settings to reach the registry. */
async function tool(cwd, ...command) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:npm_|NODE_OPTIONS$|INIT_CWD$)/.test(name));
  const env = { ...Object.fromEntries(inherited), PATH: at("bin"), XDG_CACHE_HOME: at("cache") };
  const { code, stdout, stderr } = await launch(command, { cwd, env }).ended;
  if (code !== 0) throw new Error(`${command.join(" ")} exited ${code}:\n${stdout}${stderr}`);
  return stdout;
}

const running = [];
function product(cwd, command, settings = {}) {
  const machine = { PATH: at("bin"), HOME: process.env.HOME, XDG_CACHE_HOME: at("cache") };
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(FENCE)}`;
  const data = { DATA_DIR: undefined, XDG_DATA_HOME: join(cwd, "share") };
  running.push(launch(command, { cwd, env: world.environment({ ...machine, ...data, NODE_OPTIONS, ...settings }) }));
  return running.at(-1);
}
afterEach(() => Promise.all(running.splice(0).map(({ child, ended }) => (child.kill(), ended))));

beforeAll(() => void oldMachinePath(at("bin")));

test("`npm pack` in a fresh clone, on Node 20, ships built code and nothing of the lab, tests or benchmarks", async () => {
  expect(await tool(world.folder, "node", "--version")).toMatch(/^v20\./);
  await tool(world.folder, "git", "clone", "--quiet", ROOT, "clone");
  await tool(at("clone"), "npm", "pack");
  const files = (await tool(at("clone"), "tar", "-tzf", TARBALL)).split("\n");
  expect(files).toEqual(expect.arrayContaining(parts().map((part) => `package/dist/${part}/dist/release.json`)));
  expect(files.filter((path) => /\/(?:lab|test|e2e|bench)\/|\.test\.|(?<!\.d)\.tsx?$/.test(path))).toEqual([]);
  expect(await tool(at("clone"), "git", "status", "--porcelain")).toBe("");
});

describe.each([
  ["tarball", "local"],
  ["tarball", "global"],
  ["git", "local"],
  ["git", "global"],
])("a %s install that is %s", (source, scope) => {
  const home = (...names) => at(`${source}-${scope}`, ...names);
  const installed = () => home(scope === "global" ? "lib" : "", "node_modules/watchpost");
  const start = (args, settings) =>
    product(home(), [home(scope === "global" ? "bin" : "node_modules/.bin", "watchpost"), ...args], settings);
  const run = (...args) => start(args).ended;

  test("installs, and gives its version", async () => {
    mkdirSync(home());
    writeFileSync(home("package.json"), '{ "type": "module" }');
    const flags = scope === "global" ? ["--global", "--prefix", home()] : [];
    await tool(home(), "npm", "install", ...flags, source === "git" ? GIT_URL : at("clone", TARBALL));
    expect(await run("--version")).toMatchObject({ code: 0, stdout: `${version}\n` });
  });

  test("scans a website and a spreadsheet of them, and passes each exit code on", async () => {
    const words = ["scan", "website", "--json", "bookshop.test"];
    const ours = world.run(words);
    const theirs = run(...words);
    expect(await theirs).toMatchObject({ code: 0, stderr: "" });
    expect(timeless(JSON.parse((await theirs).stdout))).toEqual(timeless(JSON.parse((await ours).stdout)));

    const book = utils.book_new(utils.aoa_to_sheet([["Website"], ["gadgets.test"]]));
    writeFileSync(home("sites.xlsx"), write(book, { type: "buffer" }));
    const listed = await run("scan", "website", "--sarif", "--fail-under", "B", "--input", "sites.xlsx");
    expect(listed.code).toBe(1);
    expect(JSON.parse(listed.stdout).runs[0].properties.targets[0].grade).toBe("F");
    expect((await run("scan", "website", "two words")).code).toBe(2);
  });

  test("reads a whole site in the browser, discovers hosts and reads a mail report", async () => {
    const full = await run("scan", "website", "--full", "--json", "toyshop.test");
    expect(JSON.parse(full.stdout)).toMatchObject({
      depth: "full",
      pages: expect.arrayContaining([expect.objectContaining({ url: "https://toyshop.test/contact/" })]),
    });

    const hosts = (await run("discover", "--json", "bakery.test")).stdout.trim().split("\n").map(JSON.parse);
    expect(hosts).toContainEqual(expect.objectContaining({ host: "www.bakery.test", state: "live" }));

    const head = { domain: "bakery.test", reporter: "Inbox", id: "1", begin: new Date() };
    writeFileSync(home("report.xml"), dmarcXml(head, [{ ip: "198.51.100.10", count: 17, spf: "bakery.test pass" }]));
    const { stdout } = await run("mail-reports", "--json", "report.xml");
    expect(JSON.parse(stdout)).toMatchObject({ type: "dmarc", domain: "bakery.test", total: 17, passed: 17 });
  });

  test("serves the site, shares its database with other commands, and stops cleanly on a signal", async () => {
    const before = globSync("**", { cwd: installed() });
    const server = start(["serve"]);
    const api = apiAt((await server.says(/ready at (\S+)/))[1]);
    const { remotes } = await (await api.get("/api/v1/composition")).json();
    expect(new Set(["shell", ...remotes.map(({ name }) => name)])).toEqual(new Set(parts()));
    const homePage = await (await api.get("/")).text();
    expect(homePage).toContain('action="/api/v1/scan-form"');
    const [, shell] = /<script[^>]* src="([^"]+)"/.exec(homePage);
    for (const path of [shell, ...remotes.map(({ entry }) => entry)]) expect((await api.get(path)).status).toBe(200);
    expect(await api.finish(await api.begin("bakery.test"))).toMatchObject({ report: { grade: "A+" } });

    expect((await run("staff", "invite", "admin@bakery.test")).stdout).toContain(api.url.split(":").at(-1));
    const worker = start(["worker"]);
    await worker.says(/worker is ready/);
    worker.child.kill("SIGINT");
    expect((await worker.ended).code).toBe(0);

    server.child.kill("SIGTERM");
    expect((await server.ended).code).toBe(0);
    expect(readFileSync(home("share/watchpost/mongodb/mongod.lock"), "utf8")).toBe("");
    expect(globSync("**", { cwd: installed() })).toEqual(before);
    expect([installed(), home()].filter((folder) => existsSync(join(folder, ".data")))).toEqual([]);
  });

  test("runs the other commands, and can load every module that a command imports late", async () => {
    for (const [line, said] of [
      ["staff list", "admin@bakery.test"],
      ["keys", "SECRET_KEYS="],
      ["stripe-setup", "website.starter"],
      ["test-mail admin@bakery.test", "took a mail"],
      ["release token create shell --notify team@bakery.test", "shell"],
    ])
      expect(await run(...line.split(" "))).toMatchObject({ code: 0, stdout: expect.stringContaining(said) });

    const { stdout: help } = await run("--help");
    expect(createProgram().commands.filter((command) => !help.includes(`  ${command.name()} `))).toEqual([]);
    const modules = globSync(join(installed(), "dist/services/cli/src/**/*.js")).filter(
      (path) => !path.endsWith("/main.js"),
    );
    const loadAll = `for (const path of [...${JSON.stringify(modules)}, "sharp", "openpgp"]) await import(path)`;
    expect(await product(installed(), [process.execPath, "--eval", loadAll]).ended).toMatchObject({ code: 0 });
  });
});

test.each(["tarball", "git"])("the library of a %s install has types, scans, and refuses Node 20", async (source) => {
  const home = at(`${source}-local`);
  cpSync(join(import.meta.dirname, "consumer.ts.template"), join(home, "consumer.ts"));
  const compilerOptions = { strict: true, skipLibCheck: false, module: "nodenext", target: "es2022", types: [] };
  writeFileSync(join(home, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["consumer.ts"] }));
  await tool(home, process.execPath, join(ROOT, "node_modules/.bin/tsc"));

  const { report, ...rest } = JSON.parse((await product(home, [process.execPath, "consumer.js"]).ended).stdout);
  const printed = await world.run(["scan", "website", "--json", "bookshop.test"]);
  expect(timeless(report)).toEqual(timeless(JSON.parse(printed.stdout)));
  expect(rest).toEqual({ grade: "B", refusal: "private-target", first: "started" });

  expect(await product(home, ["node", "consumer.js"]).ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("The watchpost library needs Node 24 or later, and this is Node 20."),
  });
});
