import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { repeatEvery } from "@watchpost/bff/platform/repeat";
import type { Services } from "@watchpost/bff/services";

const EVERY_MS = 10_000;

/** A worker has no port to ask, so it keeps a file fresh for as long as it runs and its database answers. */
export async function startHeartbeat({ db, settings, log }: Services): Promise<() => void> {
  const beat = async (): Promise<void> => {
    await db.command({ ping: 1 });
    await mkdir(settings.dataDir, { recursive: true, mode: 0o700 });
    await writeFile(join(settings.dataDir, "worker-alive"), `${new Date().toISOString()}\n`);
  };
  const report = (error: unknown): void => log.warn({ err: error }, "The worker missed a heartbeat");
  await beat().catch(report);
  return repeatEvery(EVERY_MS, beat, report);
}
