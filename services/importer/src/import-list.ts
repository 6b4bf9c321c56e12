import { fork } from "node:child_process";
import { getCompileCacheDir } from "node:module";
import { dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { ImportError, overLimit, unreadable } from "./import-error.ts";
import type { ImportLimits } from "./limits.ts";
import type { Entry, ImportedList, ImportJob } from "./list.ts";
import type { Reply } from "./reader-process.ts";

/** These cost a little time, and save much of the memory. */
const FRUGAL = ["--max-semi-space-size=4", "--expose-gc"];

/** Reads one list. Throws an ImportError for a file that cannot be read at all. */
export type ListReader = (job: Omit<ImportJob, "limits">) => Promise<ImportedList>;

/** A batch at a time, so that the caller's other work goes on. */
async function unpack(batches: string[], rest: Omit<ImportedList, "entries">): Promise<ImportedList> {
  const entries: Entry[] = [];
  for (const batch of batches) entries.push(...JSON.parse(await nextTurn(batch)));
  return { entries, ...rest };
}

/** Starts a process that will read one list, so that no file can hold up its caller or take it down. It ends with its caller. */
export function startListReader(limits: ImportLimits): ListReader {
  const { bytes, ms, memoryBytes } = limits;
  const compiled = getCompileCacheDir();
  const reader = fork(new URL("reader-process.ts", import.meta.url), {
    env: compiled ? { NODE_COMPILE_CACHE: dirname(compiled) } : {},
    execArgv: [...FRUGAL, `--max-old-space-size=${Math.ceil(memoryBytes / 2 ** 20)}`],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const { promise: list, resolve, reject } = Promise.withResolvers<ImportedList>();
  const batches: string[] = [];
  let rest: Omit<ImportedList, "entries"> | undefined;
  reader.on("error", reject);
  reader.on("message", (reply: Reply) => {
    if ("entries" in reply) batches.push(reply.entries);
    else if ("rest" in reply) rest = reply.rest;
    else reject(new ImportError(reply.refusal.code, reply.refusal.predicate));
    // It has nothing more to say, and would spend a while tidying its heap.
    if (!("entries" in reply)) reader.kill("SIGKILL");
  });
  // The entries are unpacked once the reader has gone, so that the two processes never hold them together.
  reader.once("close", (_code, signal) => {
    if (rest) resolve(unpack(batches, rest));
    else if (signal === "SIGKILL" || signal === "SIGABRT") reject(overLimit(memoryBytes, "bytes of memory to read"));
    else reject(unreadable("could not be read. Save it again as .csv or .xlsx."));
  });
  list.catch(() => reader.kill("SIGKILL"));

  return (job) => {
    const timer = setTimeout(() => reject(overLimit(ms, "milliseconds to read")), ms);
    if (job.bytes.length > bytes) reject(overLimit(bytes, "bytes"));
    else reader.send({ ...job, limits });
    return list.finally(() => clearTimeout(timer));
  };
}

export function importList(job: ImportJob): Promise<ImportedList> {
  return startListReader(job.limits)(job);
}
