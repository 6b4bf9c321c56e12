import { defineBillingJobs } from "./billing/billing-jobs.ts";
import { defineMailJob } from "./mail/mail-job.ts";
import { runMonitoring } from "./monitoring/monitor.ts";
import { definePersonalJob } from "./personal/personal-job.ts";
import { startPulse } from "./platform/worker-pulse.ts";
import { defineReleaseJob } from "./releases/collect.ts";
import { defineScanJob } from "./scans/scan-job.ts";
import type { Services } from "./services.ts";
import { defineFiguresJob, runStaffWork } from "./staff/staff-work.ts";

export interface Worker {
  /** Takes no more jobs, and waits for those in hand. */
  stop: () => Promise<void>;
}

export async function startWorker(services: Services): Promise<Worker> {
  const { jobs, settings } = services;
  const stopping = new AbortController();
  defineScanJob(services);
  definePersonalJob(services);
  defineMailJob(services);
  await defineBillingJobs(services, stopping.signal);
  await defineFiguresJob(services);
  await defineReleaseJob(services);
  await jobs.start();
  const pulse = startPulse(services.db);
  const loops = [runMonitoring(services, stopping.signal), runStaffWork(services, stopping.signal)];
  return {
    async stop() {
      stopping.abort();
      clearInterval(pulse);
      await Promise.all([
        ...loops,
        jobs.drain({ timeout: settings.engine.limits.scanMs + 1000, closeConnection: false }),
      ]);
    },
  };
}
