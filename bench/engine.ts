// Measures what one more website costs the command, beside MDN's HTTP Observatory, when every reply takes 50 ms.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reportSchema } from "@watchpost/contracts/report";
import { installObservatory } from "./peers/observatory.ts";
import { median, msTakenBy, verdict } from "./support/figures.ts";
import { runForOutput, WATCHPOST } from "./support/program.ts";
import { shopAt, withShops } from "./support/shops.ts";

const MORE = 20;
const RUNS = 5;
const DELAY_MS = 50;
const MOST_SHARE = 0.5;
const SITES = Array.from({ length: MORE + 1 }, (_, number) => shopAt(number));

/** A start costs the same for one site as for many, so the difference is the scans' alone. */
async function msForOneMore(scan: (hosts: string[]) => Promise<unknown>): Promise<number> {
  return ((await msTakenBy(() => scan(SITES))) - (await msTakenBy(() => scan(SITES.slice(0, 1))))) / MORE;
}

/** Each run has an empty cache, so that every provider is asked about every site. */
async function watchpost(hosts: string[], settings: NodeJS.ProcessEnv): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "watchpost-bench-"));
  const args = [WATCHPOST, "scan", "website", "--json", "--concurrency", "1", ...hosts];
  const output = await runForOutput(args, { ...settings, XDG_CACHE_HOME: folder }).finally(() =>
    rm(folder, { recursive: true }),
  );
  for (const line of output.trim().split("\n")) {
    const unchecked = reportSchema.parse(JSON.parse(line)).checks.find(({ status }) => status === "not-checked");
    if (unchecked) throw new Error(`${unchecked.id} was not checked: ${unchecked.summary}`);
  }
}

const observatory = await installObservatory();
await withShops(SITES.length, DELAY_MS, async (settings) => {
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    ours.push(await msForOneMore((hosts) => watchpost(hosts, settings)));
    theirs.push(await msForOneMore((hosts) => observatory(hosts, settings)));
  }
  const shown = (times: number[]): string => `${Math.round(median(times))} ms (${times.map(Math.round).join(", ")})`;
  verdict("One more website, 20 checks", shown(ours), true);
  verdict("One more website, Observatory", shown(theirs), true);
  const share = median(ours) / median(theirs);
  verdict("Share of its time", `${share.toFixed(2)}, of at most ${MOST_SHARE}`, share <= MOST_SHARE);
});
