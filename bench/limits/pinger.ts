// A thread that asks for the site's health check until it is told to stop, and then gives the longest wait. In the main
// thread, the bench's own work would be counted as the server's.
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";

const EVERY_MS = 25;

async function timeAnswer(): Promise<number> {
  const sentAt = performance.now();
  const isUp = await fetch(`${workerData}/healthz`, { signal: AbortSignal.timeout(30_000) }).then(
    async (reply) => (await reply.arrayBuffer(), reply.ok),
    () => false,
  );
  return isUp ? performance.now() - sentAt : Infinity;
}

let longestMs = 0;
let answering = timeAnswer();
await answering;

/** Ends one reading, and starts the next. */
function report(lastMs: number): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a thread has no origin
  parentPort?.postMessage(Math.max(longestMs, lastMs));
  longestMs = 0;
}

parentPort?.on("message", () => void answering.then(report));
for (;;) {
  answering = timeAnswer();
  const waitedMs = await answering;
  longestMs = Math.max(longestMs, waitedMs);
  await sleep(EVERY_MS);
}
