// Measures what the home page costs before it can be used, in Chromium with an empty cache.
import { PRERENDERED_ATTRIBUTE } from "@watchpost/contracts/page-names";
import type { Route } from "playwright-core";
import { launchChromium } from "../scripts/chromium.ts";
import { withSite } from "./support/site.ts";

const MOST_SCRIPT_BYTES = 130_000;
const MOST_ROUND_TRIPS = 2;
const GIVE_UP_AT = 10;
/** Long enough for the browser to do all that it can with what it has. */
const SETTLE_MS = 1500;

/**
 * Holds every request, and lets all that are waiting go together, until the page responds to typing. The number of
 * releases is the number of round trips that depend on one another, however fast the machine is.
 */
async function measure(url: string): Promise<{ roundTrips: number; files: { name: string; bytes: number }[] }> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const held: Route[] = [];
    await page.route("**", (route) => void held.push(route));
    page.goto(url, { waitUntil: "commit" }).catch(() => undefined);
    await new Promise((done) => page.once("request", () => setTimeout(done, 100)));

    let roundTrips = 0;
    do {
      if (++roundTrips > GIVE_UP_AT) throw new Error("The home page never became usable");
      await Promise.all(held.splice(0).map((route) => route.continue()));
      await page.waitForTimeout(SETTLE_MS);
    } while (!(await page.locator(`#root:not([${PRERENDERED_ATTRIBUTE}])`).getByRole("textbox").isVisible()));
    await page.getByRole("textbox").fill("shop.example");
    await page.getByText("Website URL detected").waitFor();

    const files = await page.evaluate(() =>
      performance
        .getEntries()
        .filter((entry) => entry instanceof PerformanceResourceTiming)
        .map(({ name, encodedBodySize }) => ({ name: new URL(name).pathname, bytes: encodedBodySize })),
    );
    return { roundTrips, files };
  } finally {
    await browser.close();
  }
}

await withSite({}, async ({ url }) => {
  const { roundTrips, files } = await measure(url);
  const script = files.filter(({ name }) => name.endsWith(".js")).reduce((sum, { bytes }) => sum + bytes, 0);
  const kB = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
  for (const { name, bytes } of files) console.log(`${kB(bytes).padStart(10)}  ${name}`);
  console.log(`\nScript, as sent (brotli): ${kB(script)}, of at most ${kB(MOST_SCRIPT_BYTES)}`);
  console.log(`Round trips before use:   ${roundTrips}, of at most ${MOST_ROUND_TRIPS}`);
  if (script > MOST_SCRIPT_BYTES || roundTrips > MOST_ROUND_TRIPS) process.exitCode = 1;
});
