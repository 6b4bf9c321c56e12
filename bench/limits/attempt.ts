import { openMeter } from "./meter.ts";

export const HEAP_MEGABYTES = 512;
const MOST_MEGABYTES = 1024;
const MOST_STALL_MS = 500;

/** `work` throws unless the product did right, and gives what it saw. It fails too if it takes over `seconds`. */
export type Attempt = (what: string, seconds: number, work: () => Promise<string>, megabytes?: number) => Promise<void>;

export function printRow(verdict: string, what: string, figures: string[], seen: string): void {
  console.log(`${verdict.padEnd(5)}${what.padEnd(56)}${figures.map((one) => one.padStart(8)).join("")}  ${seen}`);
}

export function within<T>(seconds: number, work: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, seconds * 1000, new Error(`Not done in ${seconds} seconds`));
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

export function attemptsOn(url: string): Attempt {
  const measure = openMeter(url);
  return async (what, mostSeconds, work, mostMegabytes = MOST_MEGABYTES) => {
    let outcome: unknown;
    const { seconds, megabytes, stallMs } = await measure(async () => {
      outcome = await within(mostSeconds, work()).catch((error: unknown) => new Error(String(error)));
    });
    const faults = [
      outcome instanceof Error && outcome.message.replace(/\s+/g, " ").slice(0, 400),
      megabytes === 0 && "No server process was found",
      megabytes > mostMegabytes && `Memory went over ${mostMegabytes} MB`,
      stallMs > MOST_STALL_MS && `Others waited over ${MOST_STALL_MS} ms`,
    ].filter((fault) => fault !== false);
    const figures = [seconds.toFixed(2), megabytes.toFixed(0), stallMs.toFixed(0)];
    printRow(faults.length > 0 ? "FAIL" : "ok", what, figures, faults.join(". ") || String(outcome).slice(0, 110));
    if (faults.length > 0) process.exitCode = 1;
  };
}
