import { readFileSync } from "node:fs";

const TICK_MS = 10;

/** The user and system time of all a process's threads. It needs Linux. */
export function readProcessorMs(pid: number | undefined): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/.*\) /s, "").split(" ");
  return (Number(fields[11]) + Number(fields[12])) * TICK_MS;
}
