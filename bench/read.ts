// Measures how many stored reports one process serves a second, beside bare Fastify with one findOne.
import { join } from "node:path";
import * as z from "zod";
import { median, verdict } from "./support/figures.ts";
import { runForOutput, startProgram } from "./support/program.ts";
import { shopAt, withShops } from "./support/shops.ts";
import { withSite } from "./support/site.ts";
import { tool } from "./support/tools.ts";
import { scanAsVisitor } from "./support/visit.ts";

const WARM_UP = 4;
const RUNS = 9;
const SECONDS = 5;
const CONNECTIONS = 32;
const LEAST_SHARE = 1;
const resultSchema = z.object({
  requests: z.object({ average: z.number() }),
  non2xx: z.literal(0),
  errors: z.literal(0),
});
const autocannon = join(await tool("autocannon"), "autocannon.js");

async function rateAt(url: string): Promise<number> {
  const flags = ["--json", "--connections", CONNECTIONS, "--duration", SECONDS].map(String);
  return resultSchema.parse(JSON.parse(await runForOutput([autocannon, ...flags, url]))).requests.average;
}

// As in production, each request is logged.
await withShops(1, 0, (settings) =>
  withSite({ ...settings, LOG_LEVEL: "info" }, async ({ url, uri }) => {
    const path = `/api/v1/scans/${await scanAsVisitor(url, shopAt(0))}`;
    const bare = await startProgram(["bench/peers/bare-fastify.ts", uri]);
    const ours: number[] = [];
    const theirs: number[] = [];

    for (let run = 0; run < WARM_UP + RUNS; run++) {
      ours.push(await rateAt(url + path));
      theirs.push(await rateAt(bare.line + path));
    }
    await bare.stop();
    const [rate = NaN, bareRate = NaN] = [ours, theirs].map((rates) => Math.round(median(rates.slice(WARM_UP))));
    verdict("Reading a report", `${rate} a second`, true);
    verdict("Bare Fastify and findOne", `${bareRate} a second`, true);
    const share = rate / bareRate;
    verdict("Share of its rate", `${share.toFixed(2)}, of at least ${LEAST_SHARE}`, share >= LEAST_SHARE);
  }),
);
