import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LOAD_DEADLINE_MS } from "../shell/src/remotes/deadline.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { expect, test } from "./support/fixtures.ts";
import { heading, link, tab } from "./support/locators.ts";
import { ROOT } from "./support/site.ts";
import { press } from "./support/steps.ts";

const PANEL = "This part of the site did not load";
const BLOCKED = /ERR_FAILED at \S+\/static\/mfe-scanners\//;
const ALTERED = /valid digest in the 'integrity' attribute for resource '\S+\/static\/mfe-scanners\//;

const block = (route) => route.abort();

async function alter(route) {
  const response = await route.fetch();
  const addition = route.request().url().endsWith(".css") ? "p{}" : ";window.altered=true";
  await route.fulfill({ response, body: (await response.text()) + addition });
}

/** Has the panel, mends the remote, and tries again. */
async function expectRecovery(page) {
  await expect(heading(page, PANEL)).toBeVisible();
  await page.evaluate("window.samePage = true");
  await press(page, "Try again");
  await expect(heading(page, "Detect vulnerabilities")).toHaveCSS("text-align", "center");
  expect(await page.evaluate("window.samePage")).toBe(true);
  expect(await page.evaluate("window.altered")).toBeUndefined();
}

/** Only the first try meets the fault, since a later one has `~` and its number in its folder's name. */
function breakFirstTry(page, files, fault) {
  return page.route(new RegExp(`/static/mfe-scanners/[^/~]+/${files}`), fault);
}

for (const { problem, files, fault, error } of [
  { problem: "is down", files: "", fault: block, error: BLOCKED },
  { problem: "has lost a chunk", files: "home", fault: block, error: BLOCKED },
  { problem: "has lost its stylesheet", files: ".*css", fault: block, error: BLOCKED },
  { problem: "has an altered entry", files: "entry", fault: alter, error: ALTERED },
  { problem: "has an altered chunk", files: "home", fault: alter, error: ALTERED },
  { problem: "has an altered stylesheet", files: ".*css", fault: alter, error: ALTERED },
]) {
  test(`a remote that ${problem} shows a panel, and Try again recovers without a page load`, async ({
    page,
    browserErrors,
  }) => {
    browserErrors.allow(error);
    await breakFirstTry(page, files, fault);
    await page.goto("/");
    await expectRecovery(page);
  });
}

test("a remote that never answers shows a panel at the deadline, and Try again recovers", async ({ page }) => {
  await page.clock.install();
  await breakFirstTry(page, "entry", () => undefined);
  await page.goto("/", { waitUntil: "commit" });
  await page.locator('script[src*="/static/mfe-scanners/"]').waitFor({ state: "attached" });
  await page.clock.fastForward(LOAD_DEADLINE_MS);
  await expectRecovery(page);
});

test("while a remote stays down, the rest of the site works", async ({ page, browserErrors }) => {
  browserErrors.allow(BLOCKED);
  await page.route("**/static/mfe-scanners/**", block);
  await page.goto("/scan");
  const failedAgain = page.waitForEvent("requestfailed", (request) => request.url().includes("~2/"));
  await press(page, "Try again");
  await failedAgain;
  await expectAccessible(page);

  await link(page, "Privacy Policy").click();
  await expect(heading(page, "Privacy Policy")).toBeVisible();
  await page.unrouteAll();
  await link(page, "Scanners").click();
  await expect(tab(page, "Website")).toBeVisible();
});

test("the shell's build names no remote, and provides all that the remote's build needs", () => {
  const readBuilt = (part, file) => readFileSync(join(ROOT, part, "dist", file), "utf8");
  const shell = JSON.parse(readBuilt("shell", "release.json"));
  const remote = JSON.parse(readBuilt("mfe-scanners", "release.json"));
  expect(readBuilt("shell", shell.entry)).not.toMatch(/mfe.scanners|website-scan/);
  expect(remote.needs["@watchpost/host"].exports).toEqual(["useHost"]);
  expect(remote.operations).toContain("create-scan");
  for (const [name, { exports }] of Object.entries(remote.needs))
    expect(shell.provides[name].exports).toEqual(expect.arrayContaining(exports));
});
