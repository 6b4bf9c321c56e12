import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listen } from "@watchpost/lab/listen";
import { expectAccessible } from "../support/accessibility.ts";
import { expect, test } from "../support/fixtures.ts";
import { lab } from "../support/lab.ts";
import { heading, headline, link } from "../support/locators.ts";
import { ADMIN } from "../support/seed.ts";
import { serve, stop, watchpost } from "../support/site.ts";
import { build, edit, scaffold, shellThatRuns, upgradeReact, workingCopy } from "./builds.ts";
import { createTeam } from "./team.ts";

// These change what every visitor gets.
test.describe.configure({ mode: "default", lock: "-exclusive-" });

const SALES = "src/features/sales/sales-screen.tsx";
const teams = {};
/** Another server on the same database, with the CDN in front of its files. */
let second;
let cdn;
/** A build of mfe-checkout in which one title differs. */
let changed;
let folder;

async function liveVersion(url, part) {
  const { shell, remotes } = await (await fetch(`${url}/api/v1/composition`)).json();
  return part === "shell" ? shell : remotes.find(({ name }) => name === part)?.version;
}

/** `watchpost release`, as the team of `part` runs it. */
async function release(part, ...words) {
  const settings = { WATCHPOST_URL: process.env.SITE_URL, WATCHPOST_TOKEN: teams[part].token };
  const ended = await watchpost(["release", ...words], settings).ended;
  return words.includes("--json") ? { code: ended.code, ...JSON.parse(ended.stdout) } : ended;
}

/** Has the page visit the second server as a new visitor, until it is given the canary. */
async function joinCanary(page, version) {
  const visit = async () => {
    await page.context().clearCookies();
    return (await page.request.get("/")).text();
  };
  await expect.poll(visit, { intervals: [50] }).toContain(`"${version}"`);
  return page;
}

/** Passes the site's files on, and adds to any whose address holds `alters`. */
async function serveCdn() {
  const relay = async (request, response) => {
    const origin = await fetch(process.env.SITE_URL + request.url);
    const addition = cdn.alters && request.url.includes(cdn.alters) ? ";window.altered=true" : "";
    for (const name of ["content-type", "access-control-allow-origin", "cross-origin-resource-policy"])
      response.setHeader(name, origin.headers.get(name));
    response.writeHead(origin.status).end((await origin.text()) + addition);
  };
  return listen(createServer((request, response) => void relay(request, response)));
}

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "releasing-"));
  cdn = await serveCdn();
  const copy = workingCopy("mfe-checkout", join(folder, "changed"));
  edit(join(copy, SALES), 'title="Contact Sales"', 'title="Talk to us"');
  [second, changed] = await Promise.all([
    serve({ CDN_URL: `http://127.0.0.1:${cdn.port}`, CANARY_MIN_VISITORS: "3" }),
    build(copy),
  ]);
  for (const part of ["mfe-checkout", "mfe-help", "shell"]) teams[part] = await createTeam(part);
  await release("mfe-checkout", "publish", changed.dist);
});
test.beforeEach(({ browserErrors }) => {
  cdn.alters = undefined;
  browserErrors.allow(new RegExp(`^Asked for (?:${second.url}|http://127.0.0.1:${cdn.port}/static)/`));
});
test.afterAll(async () => {
  await Promise.all([stop(second), cdn.close()]);
  rmSync(folder, { recursive: true });
});

test("a team promotes a changed mfe-checkout on two servers, an old tab carries on, and it rolls back", async ({
  newPage,
}) => {
  const urls = [process.env.SITE_URL, second.url];
  const listOtherFiles = async () =>
    Promise.all(
      urls.map(async (url) => {
        const named = (await (await fetch(url)).text()).match(/\/static\/[^"]+/g);
        return named.filter((file) => !file.includes("/mfe-checkout/"));
      }),
    );
  const expectBothToServe = async (version) => {
    for (const url of urls) await expect.poll(() => liveVersion(url, "mfe-checkout"), { timeout: 5000 }).toBe(version);
  };
  const before = await listOtherFiles();
  const bundled = await liveVersion(process.env.SITE_URL, "mfe-checkout");
  const oldTab = await newPage();
  const newTab = await newPage();
  await oldTab.goto("/website-protection-plans");
  await expect(heading(oldTab, "Website Protection Plans")).toBeVisible();
  await oldTab.evaluate("window.samePage = true");

  expect(await release("mfe-checkout", "promote", changed.dist, "--json")).toMatchObject({
    code: 0,
    action: "promoted",
  });
  await expectBothToServe(changed.version);
  for (const url of urls) {
    await newTab.goto(`${url}/contact-sales`);
    await expect(heading(newTab, "Talk to us")).toBeVisible();
  }
  expect(await listOtherFiles()).toEqual(before);
  await oldTab.getByRole("contentinfo").getByRole("link", { name: "Contact Sales" }).click();
  await expect(heading(oldTab, "Contact Sales")).toBeVisible();
  expect(await oldTab.evaluate("window.samePage")).toBe(true);

  expect((await release("mfe-checkout", "rollback")).stdout).toContain(`mfe-checkout@${bundled}`);
  await expectBothToServe(bundled);
  await newTab.getByRole("link", { name: "Plans" }).click();
  await expect(heading(newTab, "Website Protection Plans")).toBeVisible();
  await newTab.goto(`${second.url}/contact-sales`);
  await expect(heading(newTab, "Contact Sales")).toBeVisible();
});

test("a fifth remote from packed packages is previewed and joins the site, and the gate refuses what cannot work", async ({
  newPage,
}) => {
  const help = await scaffold(join(folder, "mfe-help"));
  const { dist, version } = await build(help);
  const shell = await liveVersion(process.env.SITE_URL, "shell");
  const holder = await newPage();
  const stranger = await newPage();
  await release("mfe-help", "publish", dist);

  await holder.goto((await release("mfe-help", "preview", dist, "--json")).url);
  await expect(heading(holder, "Help")).toBeVisible();
  await expectAccessible(holder);
  expect((await stranger.request.get("/help")).status()).toBe(404);
  await holder.getByRole("link", { name: "Leave the preview" }).click();
  await expect(heading(holder, "Detect vulnerabilities")).toBeVisible();
  await expect(link(holder, "Help")).toHaveCount(0);

  await release("mfe-help", "promote", dist);
  await expect.poll(() => liveVersion(process.env.SITE_URL, "mfe-help")).toBe(version);
  await stranger.goto("/privacy-policy");
  await stranger.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Help" }).click();
  await expect(stranger.getByText("A new part of Watchpost.")).toBeVisible();
  expect(await liveVersion(process.env.SITE_URL, "shell")).toBe(shell);

  // The team moves to packages that are ahead of the site, and takes a route that is not its own.
  upgradeReact(help, "19.99.0");
  const packages = join(help, "node_modules/@watchpost");
  appendFileSync(join(packages, "host/src/host.ts"), "export const useFlags = () => [];");
  edit(join(packages, "build/dist/shared-modules.js"), '"useHost"', '"useHost", "useFlags"');
  writeFileSync(
    join(packages, "contracts/src/api/operations/articles.ts"),
    'export const listArticles = { path: "/api/v1/articles" };',
  );
  const imports =
    'import { listArticles } from "@watchpost/contracts/api/operations/articles"; import { useFlags, useHost }';
  edit(join(help, "src/features/help/help-screen.tsx"), "import { useHost }", imports);
  edit(join(help, "src/features/help/help-screen.tsx"), "{site.productName}", "{useFlags()} {listArticles.path}");
  edit(join(help, "rspack.config.ts"), '"/help": "Help"', '"/help": "Help", "/report/help": "Help"');
  await build(help);

  const { code, conflicts } = await release("mfe-help", "check", dist, "--json");
  expect(code).toBe(1);
  expect(conflicts.map(({ problem }) => problem)).toEqual([
    expect.stringMatching(/uses useFlags from @watchpost\/host, which shell@\S+ does not provide/),
    expect.stringMatching(/needs react\/jsx-runtime \^19.99.0, and shell@\S+ provides 19\./),
    expect.stringMatching(/calls the API operation list-articles/),
    expect.stringMatching(/claims \/report\/help, and \/report\/:id belongs to mfe-scanners/),
  ]);
  await release("mfe-help", "publish", dist);
  const refused = await release("mfe-help", "promote", dist);
  for (const { problem, remedy } of conflicts) expect(refused.stderr).toContain(`${problem} ${remedy}`);
  expect(refused.code).toBe(1);
  expect((await release("mfe-help", "list")).stdout).toContain(`Live    ${version}`);
});

test("a healthy canary stays, and a browser that is sent an altered file of it gets the stable release", async ({
  newPage,
  browserErrors,
}) => {
  browserErrors.allow(/valid digest in the 'integrity' attribute/);
  const tally = async () => (await teams["mfe-checkout"].list()).live.canary.tally;
  await release("mfe-checkout", "canary", `mfe-checkout@${changed.version}`, "--percent", "50");
  for (let count = 0; count < 3; count++) {
    const page = await joinCanary(await newPage({ baseURL: second.url }), changed.version);
    await page.goto("/contact-sales");
    await expect(heading(page, "Talk to us")).toBeVisible();
  }

  cdn.alters = `${changed.version}/sales.`;
  const page = await joinCanary(await newPage({ baseURL: second.url }), changed.version);
  await page.goto("/contact-sales");
  await expect(heading(page, "Contact Sales")).toBeVisible();
  expect(await page.evaluate("window.altered")).toBeUndefined();
  await expect.poll(tally).toEqual({ visitors: 4, loadFailures: 1, renderFailures: 0 });
  expect(await teams["mfe-checkout"].rollBack()).toMatchObject({ action: "canary-stopped" });
});

test("a canary that throws is withdrawn by itself, its team is told, and its visitors get the stable release", async ({
  newPage,
  browserErrors,
}) => {
  browserErrors.allow(/Broken on purpose/);
  const broken = workingCopy("mfe-checkout", join(folder, "broken"));
  const file = join(broken, SALES);
  // It throws only in a browser, or the build would refuse it.
  edit(file, /export default function .*\{\n/, '$&if (globalThis.location) throw new Error("Broken on purpose");');
  appendFileSync(join(broken, "src/features/plans/plan-card.module.css"), "h1 { opacity: 0.5 }");
  writeFileSync(file, `import "../plans/plan-card.module.css";${readFileSync(file, "utf8")}`);
  const { dist, version } = await build(broken);
  await release("mfe-checkout", "publish", dist);
  await teams["mfe-checkout"].canary(version, 50);
  for (let count = 0; count < 3; count++) {
    const page = await joinCanary(await newPage({ baseURL: second.url }), version);
    await page.goto("/contact-sales");
    await expect(heading(page, "Contact Sales")).toBeVisible();
    await expect(headline(page)).toHaveCSS("opacity", "1");
  }

  expect(await lab.takeMail("mfe-checkout@teams.test")).toMatchObject({
    subject: `mfe-checkout: canary withdrawn ${version}`,
    text: expect.stringMatching(/failed for \d of 3 visitors/),
  });
  expect((await release("mfe-checkout", "promote", dist, "--if-canary", "--json")).error.code).toBe("not-the-canary");
  const { live, history } = await teams["mfe-checkout"].list();
  expect(live.canary).toBeUndefined();
  expect(history[0].action).toBe("withdrawn");
});

test("a canary of the shell that never starts gives way to the stable shell and is withdrawn, and a sound shell is promoted", async ({
  page,
  newPage,
  browserErrors,
}) => {
  browserErrors.allow(/Broken on purpose/);
  const broken = shellThatRuns(() => 'throw new Error("Broken on purpose")', join(folder, "shell"));
  const { version } = await release("shell", "publish", broken, "--json");
  await teams.shell.canary(version, 50);
  for (let count = 0; count < 3; count++) {
    const visitor = await joinCanary(await newPage({ baseURL: second.url }), version);
    await visitor.goto("/privacy-policy", { waitUntil: "commit" });
    await expect(heading(visitor, "Privacy Policy")).toBeVisible();
  }
  expect((await lab.takeMail("shell@teams.test")).text).toMatch(/3 while loading/);

  const sound = shellThatRuns((entry) => `${entry};window.isNewShell=true`, join(folder, "sound"));
  await release("shell", "publish", sound);
  const promoted = await release("shell", "promote", sound, "--json");
  await expect.poll(() => liveVersion(process.env.SITE_URL, "shell")).toBe(promoted.version);
  await page.goto("/contact-sales");
  await expect(heading(page, "Contact Sales")).toBeVisible();
  expect(await page.evaluate("window.isNewShell")).toBe(true);
});

test("an admin sees what is live, promotes, rolls back and manages tokens in the Releases tab", async ({
  newPage,
  openAs,
  browserErrors,
}) => {
  browserErrors.allowStatus(409, "/rollbacks");
  const page = await openAs("admin");
  const team = teams["mfe-checkout"];
  const row = page.getByRole("listitem", { name: "mfe-checkout" });
  const confirm = (name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  const bundled = (await team.list()).live.version;
  await team.canary(changed.version, 50);
  const visitor = await joinCanary(await newPage({ baseURL: second.url }), changed.version);
  await visitor.goto("/contact-sales");
  await expect.poll(async () => (await team.list()).live.canary.tally.visitors).toBe(1);

  await page.goto("/admin-panel/releases");
  await expect(row.getByText(`Canary, 50%${changed.version}failed for 0 of 1 visitor (0%)`)).toBeVisible();
  await expectAccessible(page);
  await row.getByRole("button", { name: "Promote" }).click();
  await confirm("Give it to every visitor");
  await expect(page.getByRole("row", { name: new RegExp(`Promoted .* ${ADMIN.name}`) })).toBeVisible();
  expect((await team.list()).live.version).toBe(changed.version);

  // The team starts a canary while the dialog is open, which is not what the admin was shown.
  await row.getByRole("button", { name: "Roll back" }).click();
  await team.canary(bundled, 5);
  await confirm("Roll back");
  await expect(page.getByRole("alert").getByText("Nothing was changed")).toBeVisible();
  await team.rollBack();
  await confirm("Roll back");
  await expect(row.getByText("Bundled build")).toBeVisible();
  expect((await lab.takeMail("mfe-checkout@teams.test")).text).toContain(`by ${ADMIN.name}`);

  await page.getByRole("button", { name: "New token" }).click();
  for (const [label, value] of Object.entries({
    Part: "mfe-news",
    Label: "News CI",
    "Team's address": "news@teams.test",
  }))
    await page.getByLabel(label, { exact: true }).fill(value);
  await confirm("Make the token");
  const headers = { authorization: `Bearer ${await page.getByText(/^wpr_/).textContent()}` };
  const opens = async () => (await fetch(`${process.env.SITE_URL}/api/v1/releases`, { headers })).ok;
  expect(await opens()).toBe(true);
  await confirm("Close");
  await page.getByRole("button", { name: "Let it promote (News CI)" }).click();
  await expect(page.getByText("Their code runs in every customer's session")).toBeVisible();
  await confirm("Give it that right");
  await expect(page.getByText("mfe-news · can promote")).toBeVisible();
  await page.getByRole("button", { name: "Revoke (News CI)" }).click();
  await confirm("Revoke the token");
  await expect(page.getByText("news@teams.test")).not.toBeAttached();
  expect(await opens()).toBe(false);

  const { parts } = await (await page.request.get("/api/v1/staff/releases")).json();
  expect(parts.flatMap(({ live }) => live.conflicts)).toEqual([]);
});
