import type { ProgressEvent } from "@watchpost/contracts/scan";
import type { Engine } from "@watchpost/engine/engine";
import { RefusedError } from "@watchpost/engine/refusal";
import * as z from "zod";
import { ProblemError } from "../http/problems.ts";
import { handleJob, type JobHandler } from "../platform/jobs/job.ts";
import type { Platform } from "../platform/platform.ts";
import type { Settings } from "../platform/settings/settings.ts";
import { progressWriter } from "./progress-writer.ts";
import type { Ending, ScanStore, StoredScan } from "./scan-store.ts";

export const MOST_ATTEMPTS = 3;
/** Beyond a scan's own limit, how long a silent worker keeps its job before another takes it. */
export const LOCK_MARGIN_MS = 5000;

/** `reqId` ties the worker's lines in the log to the request's. */
export const SCAN_JOB = { name: "scan", data: z.object({ scanId: z.string(), reqId: z.string().optional() }) };
export const DEEP_SCAN_JOB = { ...SCAN_JOB, name: "deep scan" };

const OUR_FAULT: Ending = {
  state: "failed",
  error: {
    code: "scan-failed",
    message: "The scan stopped through a fault on our side. It says nothing about what you scanned. Try again.",
  },
};

export type ScanJobDependencies = Pick<Platform, "settings" | "log"> & { engine: Engine; scans: ScanStore };

type Limits = { concurrency: number; lockMs: number };
type Scanner = (
  scan: StoredScan,
  onProgress: (event: ProgressEvent) => void,
) => Promise<Omit<Extract<Ending, { state: "done" }>, "state">>;

async function runScan({ scans, log }: ScanJobDependencies, scan: StoredScan, scanner: Scanner): Promise<void> {
  const waitedMs = Date.now() - scan.createdAt.getTime();
  const progress = progressWriter((events) => scans.record(scan, events));
  const ending = await scanner(scan, progress.add).then(
    (result): Ending => ({ state: "done", ...result }),
    (error: unknown): Ending => {
      if (error instanceof RefusedError || error instanceof ProblemError)
        return { state: "failed", error: { code: error.code, message: error.message } };
      log.error({ err: error }, "A scan failed");
      return OUR_FAULT;
    },
  );
  await scans.end(scan, await progress.close(), ending);
  const { subject, depth, attempts } = scan;
  log.info({ kind: subject.kind, depth, state: ending.state, attempt: attempts, waitedMs }, "A scan ended");
}

export function scanJobLimits(settings: Settings): Limits {
  return { concurrency: settings.workerConcurrency, lockMs: settings.engine.limits.scanMs + LOCK_MARGIN_MS };
}

export function handleScanJob(
  deps: ScanJobDependencies,
  job: typeof SCAN_JOB,
  limits: Limits,
  scanner: Scanner,
): JobHandler {
  return handleJob(job, limits, async ({ scanId, reqId }) => {
    const scan = await deps.scans.begin(scanId);
    if (!scan) return;
    if (scan.attempts > MOST_ATTEMPTS) await deps.scans.end(scan, [], OUR_FAULT);
    else await runScan({ ...deps, log: deps.log.child({ reqId }) }, scan, scanner);
  });
}

export function handleScans(deps: ScanJobDependencies): JobHandler {
  return handleScanJob(deps, SCAN_JOB, scanJobLimits(deps.settings), async ({ subject, admission }, onProgress) => ({
    report: await deps.engine.scan(subject, { onProgress, admission }),
  }));
}
