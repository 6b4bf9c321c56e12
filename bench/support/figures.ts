export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

/** Prints one figure, and fails the run if it is not what it should be. */
export function verdict(name: string, figure: string, isReached: boolean): void {
  console.log(`${name.padEnd(46)} ${figure}${isReached ? "" : "  MISSED"}`);
  if (!isReached) process.exitCode = 1;
}

/** Prints one row of times, and fails the run if the share that counts is over its budget. */
export function report(name: string, times: number[], share: number, budgetMs: number): void {
  const at = (one: number): string => `${Math.round(percentile(times, one))} ms`;
  const counted = share === 0.5 ? "" : `, ${share * 100}th percentile ${at(share)}`;
  const figure = `median ${at(0.5)}${counted}, of at most ${budgetMs}; slowest ${at(1)}`;
  verdict(name, figure, percentile(times, share) <= budgetMs);
}

export async function msTakenBy(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
