import { ProblemError } from "../http/problems.ts";
import type { Services } from "../services.ts";
import { ScanStore, type StoredScan } from "./scan-store.ts";

export function noSuchScan({ settings: { limits } }: Services): ProblemError {
  return new ProblemError(
    404,
    "scan-not-found",
    `There is no such report. Reports are deleted after ${limits.reportHours} hours, or ${limits.reportDays} days in an account.`,
  );
}

/** Gives the function that finds a scan, or throws a 404. */
export function scanFinder(services: Services): (id: string) => Promise<StoredScan> {
  const store = new ScanStore(services.db);
  return async (id) => {
    const scan = await store.find(id);
    if (!scan) throw noSuchScan(services);
    return scan;
  };
}
