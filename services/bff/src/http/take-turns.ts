import pLimit from "p-limit";
import type { ProblemError } from "./problems.ts";

interface Turns {
  atOnce: number;
  mostWaiting?: number;
  /** What is thrown when there is no room. */
  busy: ProblemError;
}

/** For work that takes much memory or time. A limit by the minute would let a whole minute's worth in at once. */
export function takeTurns({ atOnce, mostWaiting = 0, busy }: Turns): <T>(work: () => Promise<T>) => Promise<T> {
  const limit = pLimit(atOnce);
  return (work) =>
    limit.activeCount + limit.pendingCount >= atOnce + mostWaiting ? Promise.reject(busy) : limit(work);
}
