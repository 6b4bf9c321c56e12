// Times a full scan of a 25-page shop against plain Playwright opening the same pages one at a time. Each has its
// browser running already, and starts with a new context.
import { readFile } from "node:fs/promises";
import { cpus } from "node:os";
import tls from "node:tls";
import { createEngine } from "@watchpost/engine/engine";
import { readEngineSettings } from "@watchpost/engine/settings/engine-settings";
import { chromium, type Browser } from "playwright-core";
import * as z from "zod";
import { BIG_SHOP, BIG_SHOP_PATHS } from "./support/big-shop.ts";
import { median, msTakenBy, verdict } from "./support/figures.ts";
import { readProcessorMs } from "./support/processor-time.ts";
import { startProgram } from "./support/program.ts";
import { measureTreeMegabytes } from "./support/tree-memory.ts";

const RUNS = 5;
const DELAY_MS = 50;
const MOST_SHARE = 0.6;
const MOST_MEGABYTES = 1000;

const lab = await startProgram(["bench/support/big-shop-lab.ts", String(DELAY_MS)]);
const { settings, keyHash } = z
  .object({ settings: z.record(z.string(), z.string()), keyHash: z.string() })
  .parse(JSON.parse(lab.line));
tls.setDefaultCACertificates([await readFile(settings.NODE_EXTRA_CA_CERTS ?? "", "utf8")]);
const engineSettings = readEngineSettings({ ...settings, CHROMIUM_PATH: process.env.CHROMIUM_PATH });
const engine = createEngine(engineSettings);

async function scan(): Promise<void> {
  const { pages, gaps } = await engine.scan({ kind: "website", target: `https://${BIG_SHOP}/` }, { depth: "full" });
  if (pages?.length !== BIG_SHOP_PATHS.length)
    throw new Error(`The scan read ${pages?.length} pages. ${gaps.join(" ")}`);
}

async function visitPlainly(browser: Browser): Promise<void> {
  const page = await browser.newPage();
  for (const path of BIG_SHOP_PATHS) {
    await page.goto(`https://${BIG_SHOP}${path}`);
    await page.content();
  }
  await page.close();
}

/** Measuring is work too, so it has a scan of its own. */
async function measurePeakMegabytes(): Promise<number> {
  const progress = { isScanning: true };
  const scanning = scan().finally(() => (progress.isScanning = false));
  let peak = 0;
  while (progress.isScanning) peak = Math.max(peak, await measureTreeMegabytes(process.pid, /big-shop-lab/));
  await scanning;
  return Math.round(peak);
}

/** Chromium's processes come and go, so this is the whole machine's time, less the lab's. */
function readBusyMs(): number {
  return cpus().reduce((sum, { times }) => sum + times.user + times.sys, -readProcessorMs(lab.pid));
}

const firstMs = await msTakenBy(scan);
const megabytes = await measurePeakMegabytes();
const plain = await chromium.launch({
  executablePath: process.env.CHROMIUM_PATH,
  args: [
    "--no-proxy-server",
    "--disable-gpu",
    `--host-resolver-rules=MAP ${BIG_SHOP} 127.0.0.1:${engineSettings.portMap.get(443)}, MAP * ~NOTFOUND`,
    // Merely ignoring the certificate would turn Chromium's cache off.
    `--ignore-certificate-errors-spki-list=${keyHash}`,
  ],
});
await visitPlainly(plain);
const ours: number[] = [];
const theirs: number[] = [];
const busy: number[] = [];
for (let run = 0; run < RUNS; run++) {
  theirs.push(await msTakenBy(() => visitPlainly(plain)));
  const busyBefore = readBusyMs();
  ours.push(await msTakenBy(scan));
  busy.push(readBusyMs() - busyBefore);
}
await Promise.all([plain.close(), lab.stop()]);

const share = median(ours) / median(theirs);
verdict("Plain Playwright, a page at a time", `${Math.round(median(theirs))} ms`, true);
verdict("A full scan", `${Math.round(median(ours))} ms`, true);
verdict("  Its processor time", `${Math.round(median(busy))} ms`, true);
verdict("The first, which starts the browser", `${Math.round(firstMs)} ms`, true);
verdict("Share", `${share.toFixed(2)}, of at most ${MOST_SHARE}`, share <= MOST_SHARE);
verdict(
  "Memory of the engine, service and Chromium",
  `${megabytes} MB, of at most ${MOST_MEGABYTES}`,
  megabytes <= MOST_MEGABYTES,
);
