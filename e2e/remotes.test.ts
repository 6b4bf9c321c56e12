import { readFileSync } from "node:fs";
import { faultsOf, useSite } from "./support/browser.ts";

const site = useSite();
const BLOCKED = /Failed to load resource/;
const ALTERED = /valid digest in the 'integrity' attribute/;
const dead = (route) => route.abort();

async function altered(route) {
  const response = await route.fetch();
  const addition = route.request().url().endsWith(".css") ? "p{}" : ";window.altered=true";
  await route.fulfill({ response, body: (await response.text()) + addition });
}

test.each([
  ["is down", "*", dead, BLOCKED],
  ["has lost a chunk", "home.*", dead, BLOCKED],
  ["has lost its stylesheet", "*.css", dead, BLOCKED],
  ["never answers", "entry.*", () => undefined, BLOCKED],
  ["has an altered entry", "entry.*", altered, ALTERED],
  ["has an altered chunk", "home.*", altered, ALTERED],
  ["has an altered stylesheet", "*.css", altered, ALTERED],
])("a remote that %s shows a panel, and Try again recovers without a page load", async (_name, files, fault, noise) => {
  site.expectErrors(noise);
  const page = await site.newPage();
  let isBroken = true;
  await page.route(`**/static/mfe-scanners/*/${files}`, (route) => (isBroken ? fault(route) : route.continue()));
  await page.goto("/", { waitUntil: "commit" });
  await page.getByRole("heading", { name: "This part of the site did not load" }).waitFor();
  await page.evaluate("window.samePage = true");

  isBroken = false;
  await page.getByRole("button", { name: "Try again" }).click();
  const heading = page.getByRole("heading", { name: "Detect vulnerabilities" });
  expect(await heading.evaluate((element) => getComputedStyle(element).textAlign)).toBe("center");
  expect(await page.evaluate("[window.samePage, window.altered]")).toEqual([true, undefined]);
});

test("while a remote stays down, the rest of the site works", async () => {
  site.expectErrors(BLOCKED);
  const page = await site.newPage();
  await page.route("**/static/mfe-scanners/**", dead);
  await page.goto("/scan");
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request.url().includes("~2/")),
    page.getByRole("button", { name: "Try again" }).click(),
  ]);
  expect(await faultsOf(page)).toEqual([]);

  await page.getByRole("link", { name: "Privacy Policy" }).click();
  await page.getByRole("heading", { name: "Privacy Policy" }).waitFor();
  await page.unrouteAll();
  await page.getByRole("link", { name: "Scanners" }).click();
  await page.getByRole("tab", { name: "Website" }).waitFor();
});

test("the shell's build names no remote, and provides all that the remote's build needs", () => {
  const built = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
  const [shell, remote] = ["shell", "mfe-scanners"].map((part) => JSON.parse(built(`${part}/dist/release.json`)));
  expect(built(`shell/dist/${shell.entry}`)).not.toMatch(/mfe.scanners|website-scan/);
  expect(remote.needs["@watchpost/host"].exports).toEqual(["useHost"]);
  expect(remote.operations).toContain("create-scan");
  for (const [name, { exports }] of Object.entries(remote.needs))
    expect(shell.provides[name].exports).toEqual(expect.arrayContaining(exports));
});
