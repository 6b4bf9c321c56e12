// One worker probes 5,000 sites a minute for ten minutes, beside Debian's prometheus-blackbox-exporter.
// A number after the command takes the place of the ten.
import { setTimeout as sleep } from "node:timers/promises";
import { findNextProbe } from "@watchpost/bff/uptime/probing/next-probe";
import { startLab } from "@watchpost/lab/lab";
import * as z from "zod";
import { startExporter, type Exporter } from "./peers/blackbox-exporter.ts";
import { addMonitors, EVERY_MS } from "./probing/monitors.ts";
import { readProcessorMs } from "./support/processor-time.ts";
import { addSites, type Sites } from "./probing/sites.ts";
import { percentile, verdict } from "./support/figures.ts";
import { startProgram, WATCHPOST } from "./support/program.ts";
import { withSite, type BenchSite } from "./support/site.ts";

const MINUTES = z.coerce.number().int().positive().default(10).parse(process.argv[2]);
const SITES = 5000;
const DELAY_MS = 50;
const MOST_LATE_MS = 5000;
const MOST_MEGABYTES = 400;
const MOST_TIMES = 2;
/** In each minute the exporter probes this many, at the worker's pace: a second's sites at a time, 4 ms apart. */
const PEER_SITES = 1000;
const A_SECOND = Math.ceil(SITES / 60);

async function drivePeer(exporter: Exporter, hosts: string[], startsAt: number): Promise<boolean[]> {
  const probes: Promise<boolean>[] = [];
  for (let minute = 0; minute < MINUTES; minute++) {
    for (let number = 0; number < PEER_SITES; number++) {
      const dueAt = startsAt + minute * EVERY_MS + Math.floor(number / A_SECOND) * 1000 + (number % A_SECOND) * 4;
      await sleep(Math.max(0, dueAt - Date.now()));
      probes.push(exporter.probe(hosts[(minute * PEER_SITES + number) % SITES] ?? ""));
    }
  }
  return Promise.all(probes);
}

/** For every turn of every site, how long after it the request reached the site. One that never did is endlessly late. */
function listLateness({ hosts, arrivals }: Sites, from: Date): number[] {
  const byHost = Map.groupBy(arrivals, ({ host }) => host);
  return hosts.flatMap((host) =>
    Array.from({ length: MINUTES }, (_, minute) => {
      const turn = findNextProbe(`https://${host}/`, EVERY_MS, from).getTime() + minute * EVERY_MS;
      return (byHost.get(host)?.find(({ at }) => at >= turn)?.at ?? Infinity) - turn;
    }),
  );
}

async function measure({ db, env }: BenchSite): Promise<void> {
  const exporter = await startExporter(lab, env.DATA_DIR ?? "");
  const worker = await startProgram([WATCHPOST, "worker"], { env, ready: /is ready/ });
  const { pid } = await db.admin().command({ serverStatus: 1 });
  const from = new Date(Date.now() + 5000);
  await addMonitors(db, sites.hosts, (number) => `workspace-${Math.floor(number / 25)}`, from);
  await sleep(from.getTime() - Date.now());

  const readTimes = (): number[] => [worker.pid, exporter.pid, Number(pid)].map(readProcessorMs);
  const before = readTimes();
  const peerProbes = await drivePeer(exporter, sites.hosts, from.getTime());
  await sleep(from.getTime() + MINUTES * EVERY_MS + MOST_LATE_MS - Date.now());
  const spent = readTimes().map((ms, at) => ms - (before[at] ?? NaN));
  const probes = sites.arrivals.length;
  const megabytes = Math.round(worker.peakMegabytes());
  exporter.stop();
  await worker.stop();

  const lateness = listLateness(sites, from);
  const share = lateness.filter((ms) => ms < MOST_LATE_MS).length / lateness.length;
  const late = `median ${percentile(lateness, 0.5)} ms, 99th percentile ${percentile(lateness, 0.99)} ms`;
  verdict(`Of ${lateness.length} turns, under 5 s late`, `${(100 * share).toFixed(2)}%; ${late}`, share >= 0.99);
  const up = await db.collection("uptimeMonitors").countDocuments({ "tracking.span.state": "up" });
  const incidents = await db.collection("incidents").countDocuments();
  verdict("Sites found up", `${up}, with ${incidents} incidents`, up === SITES && incidents === 0);
  verdict("The worker's peak memory", `${megabytes} MB, of under ${MOST_MEGABYTES}`, megabytes < MOST_MEGABYTES);

  const ours = (spent[0] ?? NaN) / probes;
  const theirs = (spent[1] ?? NaN) / peerProbes.length;
  verdict("The worker's processor time a probe", `${ours.toFixed(2)} ms`, true);
  verdict("MongoDB's", `${((spent[2] ?? NaN) / probes).toFixed(2)} ms`, true);
  const passed = peerProbes.filter(Boolean).length;
  verdict(
    "The exporter's",
    `${theirs.toFixed(2)} ms; ${passed} of ${peerProbes.length} up`,
    passed === peerProbes.length,
  );
  verdict(
    "The worker takes",
    `${(ours / theirs).toFixed(2)} times as much, of at most ${MOST_TIMES}`,
    ours <= MOST_TIMES * theirs,
  );
}

const lab = await startLab({ delayMs: DELAY_MS });
const sites = await addSites(lab, SITES);
await withSite(lab.settings, measure, ["--no-worker"]).finally(() => lab.close());
