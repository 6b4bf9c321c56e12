import { setTimeout as sleep } from "node:timers/promises";
import { callApi } from "@watchpost/contracts/api/client";
import { addAssets } from "@watchpost/contracts/api/operations/assets";
import { servePostOffice } from "@watchpost/lab/mail/post-office";
import type { Db } from "mongodb";
import * as z from "zod/mini";
import { callerAt, join } from "../support/account.ts";
import { median, msTakenBy, report, verdict } from "../support/figures.ts";
import { readProcessorMs } from "../support/processor-time.ts";
import { startProgram, type Program } from "../support/program.ts";
import { shopAt } from "../support/shops.ts";
import { UNTHROTTLED, withSite, type BenchSite } from "../support/site.ts";
import { scanAsVisitor } from "../support/visit.ts";
import { TODAY, type Backlog, type Copy } from "./backlog.ts";
import { printStorage, readDatabaseStatus } from "./database-figures.ts";

/** At its default, the blocklist's daily cap would spare the later checks that request. */
const BUSY_WORKER = { MONITOR_CONCURRENCY: "16", WEB_RISK_DAILY_CAP: "100000" };
const HOUR_MS = 3_600_000;
const IN_A_WORKSPACE = 25;
const MOST_MEGABYTES = 400;
const MOST_VISIT_MS = 3000;
const VISIT_EVERY_MS = 10_000;
const LOOK_MS = 250;
/** After the last check has been taken. */
const FINISH_MS = 30_000;

/** A daily check finds nothing in any cache. An hourly one finds what is kept for a day, such as a domain's registration. */
export type Round = "daily" | "hourly";

export interface Trial {
  /** The first must be daily. */
  rounds: Round[];
  name: string;
  backlog: Backlog;
  count: number;
  lab: Program;
  labSettings: Record<string, string>;
}

function listCopies(count: number): Copy[] {
  return Array.from({ length: count }, (_, number) => ({
    _id: `asset-${number}`,
    workspaceId: `workspace-${Math.floor(number / IN_A_WORKSPACE)}`,
    key: `https://${shopAt(number + 1)}/`,
  }));
}

/** As if an hour had passed since each site's last check. */
async function passAnHour({ backlog }: Trial, db: Db): Promise<void> {
  const expired = { expiresAt: { $lt: new Date(Date.now() + HOUR_MS) }, count: { $exists: false } };
  for (const name of ["providerCache", "sharedScans"]) await db.collection(name).deleteMany(expired);
  await backlog.makeDueAgain(db);
}

async function measure(trial: Trial, round: Round, { url, db }: BenchSite, worker: Program): Promise<number> {
  const { name, backlog, count, lab } = trial;
  const visit = (): Promise<number> => msTakenBy(() => scanAsVisitor(url, shopAt(0)));
  const idle = [await visit(), await visit(), await visit()];
  const busy: number[] = [];

  const since = new Date();
  await (round === "daily" ? backlog.seed(db, listCopies(count)) : passAnHour(trial, db));
  const start = performance.now();
  const before = await readDatabaseStatus(db);
  const processes = Object.entries({ worker: worker.pid, MongoDB: before.pid, lab: lab.pid });
  const spentBefore = processes.map(([, pid]) => readProcessorMs(pid));
  while (await backlog.isAnyDue(db)) {
    busy.push(await visit());
    for (let waited = 0; waited < VISIT_EVERY_MS && (await backlog.isAnyDue(db)); waited += LOOK_MS)
      await sleep(LOOK_MS);
  }
  for (let waited = 0; waited < FINISH_MS && (await backlog.countChecked(db, since)) < count; waited += LOOK_MS)
    await sleep(LOOK_MS);
  const seconds = (performance.now() - start) / 1000;

  const done = await backlog.countChecked(db, since);
  const megabytes = Math.round(worker.peakMegabytes());
  const operations = (await readDatabaseStatus(db)).operations - before.operations;
  const spent = processes.map(
    ([part, pid], at) => `${part} ${((readProcessorMs(pid) - (spentBefore[at] ?? 0)) / count).toFixed(1)} ms`,
  );
  verdict(
    `${count} ${round} checks, ${name}`,
    `${done} checked in ${Math.round(seconds)} s, ${(count / seconds).toFixed(1)} a second`,
    done === count,
  );
  verdict("  Processor time a check", spent.join(", "), true);
  verdict("  Database operations a check", (operations / count).toFixed(1), true);
  verdict("  The worker's peak memory", `${megabytes} MB, of under ${MOST_MEGABYTES}`, megabytes < MOST_MEGABYTES);
  report(`  A visitor's scan (${Math.round(median(idle))} ms when idle)`, busy, 0.5, MOST_VISIT_MS);
  if (backlog === TODAY && round === "daily") await printStorage(db, count);
  return seconds;
}

/** Gives the seconds that one worker takes to check this many sites, which all fall due at once, in each round. */
export async function workThrough(trial: Trial): Promise<number[]> {
  const { backlog, labSettings } = trial;
  const postOffice = await servePostOffice();
  const seconds: number[] = [];
  const work = async (site: BenchSite): Promise<void> => {
    const env = { ...site.env, SMTP_URL: `smtp://127.0.0.1:${postOffice.port}`, ...BUSY_WORKER };
    const worker = await startProgram([backlog.command, "worker"], { env, ready: /is ready/ });
    const owner = callerAt(site.url, await join(site.url, "owner@mail.test", postOffice.inbox));
    // The two releases' replies differ, and neither is needed.
    await callApi({ ...addAssets, response: z.unknown() }, { body: { kind: "website", targets: [shopAt(0)] } }, owner);
    await backlog.awaitFirstCheck(site.db);
    for (const round of trial.rounds) seconds.push(await measure(trial, round, site, worker));
    await worker.stop();
  };
  await withSite({ ...labSettings, ...UNTHROTTLED }, work, ["--no-worker"], backlog.command).finally(() =>
    postOffice.close(),
  );
  return seconds;
}
