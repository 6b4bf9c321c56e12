// Measures the peak memory of `watchpost serve` with its own worker, under bursts of visitors' scans. Linux only.
import { servePostOffice } from "@watchpost/lab/mail/post-office";
import { join } from "./support/account.ts";
import { verdict } from "./support/figures.ts";
import { WATCHPOST } from "./support/program.ts";
import { RELEASED, releasedCommand } from "./support/released.ts";
import { shopAt, withShops } from "./support/shops.ts";
import { UNTHROTTLED, withSite, type BenchSite } from "./support/site.ts";
import { scanAsVisitor } from "./support/visit.ts";

const BURSTS = 5;
const IN_A_BURST = 100;
const DELAY_MS = 50;
const MOST_MEGABYTES = 400;

async function measure({ url, server }: BenchSite, name: string): Promise<void> {
  const idle = Math.round(server.peakMegabytes());
  // The accounts' library is loaded when it is first needed.
  await join(url, `${name}@mail.test`, postOffice.inbox);
  for (let burst = 0; burst < BURSTS; burst++) {
    const visits = Array.from({ length: IN_A_BURST }, async (_, at) => {
      const id = await scanAsVisitor(url, shopAt(burst * IN_A_BURST + at));
      for (const path of [`/report/${id}`, `/api/v1/scans/${id}`]) await (await fetch(url + path)).text();
    });
    await Promise.all(visits);
  }
  const peak = Math.round(server.peakMegabytes());
  const isWithin = name === RELEASED || peak <= MOST_MEGABYTES;
  verdict(`Peak memory of serve, ${name}`, `${peak} MB from ${idle} MB, of at most ${MOST_MEGABYTES}`, isWithin);
}

const postOffice = await servePostOffice();
const commands = { [RELEASED]: await releasedCommand(), today: WATCHPOST };
await withShops(BURSTS * IN_A_BURST, DELAY_MS, async (labSettings) => {
  const settings = { ...labSettings, ...UNTHROTTLED, SMTP_URL: `smtp://127.0.0.1:${postOffice.port}` };
  for (const [name, command] of Object.entries(commands))
    await withSite(settings, (site) => measure(site, name), [], command);
}).finally(() => postOffice.close());
