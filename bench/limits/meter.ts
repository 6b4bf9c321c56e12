import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";

const EVERY_MS = 25;

export interface Reading {
  seconds: number;
  /** The most that the server and its readers held at once. MongoDB is left out. */
  megabytes: number;
  /** The longest that another visitor waited for an answer. */
  stallMs: number;
}

function procFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    // A reader may end between being listed and being read.
    return "";
  }
}

function kilobytesUnder(parent: string): number {
  const children = procFile(parent, `task/${parent}/children`).split(" ").filter(Boolean);
  return children
    .filter((pid) => !procFile(pid, "comm").startsWith("mongod"))
    .reduce(
      (sum, pid) => sum + Number(/VmRSS:\s*(\d+)/.exec(procFile(pid, "status"))?.[1] ?? 0) + kilobytesUnder(pid),
      0,
    );
}

/** Gives a function that watches the processes that this one started, and the site's health check, while `work` runs. */
export function openMeter(url: string): (work: () => Promise<unknown>) => Promise<Reading> {
  const pinger = new Worker(new URL("pinger.ts", import.meta.url), { workerData: url });
  const takeLongestWait = async (): Promise<number> => {
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a thread has no origin
    pinger.postMessage("read");
    return Number((await once(pinger, "message"))[0]);
  };
  return async (work) => {
    await takeLongestWait();
    const startedAt = performance.now();
    let kilobytes = 0;
    const sample = (): void => void (kilobytes = Math.max(kilobytes, kilobytesUnder(String(process.pid))));
    const sampling = setInterval(sample, EVERY_MS);
    await work();
    const seconds = (performance.now() - startedAt) / 1000;
    clearInterval(sampling);
    sample();
    return { seconds, megabytes: kilobytes / 1024, stallMs: await takeLongestWait() };
  };
}
