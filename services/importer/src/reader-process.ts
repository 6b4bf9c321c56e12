// Reads one file for `importList`, and exits.
import { Worker } from "node:worker_threads";
import { ImportError } from "./import-error.ts";
import type { ImportedList, ImportJob } from "./list.ts";
import { readList } from "./read-list.ts";
import { isZip } from "./workbook.ts";

const BATCH = 2000;

export type Reply =
  /** As JSON, which is quicker for many small objects. */
  { entries: string } | { rest: Omit<ImportedList, "entries"> } | { refusal: Pick<ImportError, "code" | "predicate"> };

/** An archive unpacks into buffers, which V8's limit leaves out. Reading never yields, so another thread has to watch. */
const WATCHDOG = `
  const { workerData } = process.getBuiltinModule("node:worker_threads");
  setInterval(() => process.memoryUsage.rss() > workerData && process.kill(process.pid, "SIGKILL"), 10);`;

function send(reply: Reply): Promise<unknown> {
  return new Promise((sent) => process.send?.(reply, sent));
}

async function answer(job: ImportJob): Promise<void> {
  if (isZip(job.bytes)) new Worker(WATCHDOG, { eval: true, workerData: job.limits.memoryBytes }).unref();
  try {
    const { entries, ...rest } = await readList(job);
    // In batches, so that the caller is never held up by one large message.
    for (let at = 0; at < entries.length; at += BATCH)
      await send({ entries: JSON.stringify(entries.slice(at, at + BATCH)) });
    await send({ rest });
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    await send({ refusal: { code: error.code, predicate: error.predicate } });
  }
  process.disconnect();
}

process.once("message", (job: ImportJob) => void answer(job));
