import { readFileSync } from "node:fs";
import { msTakenBy } from "../support/figures.ts";
import { need } from "../support/until.ts";
import type { DeepScans } from "./deep-scans.ts";
import type { World } from "./world.ts";

function listChildren(pid: number | undefined): number[] {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);
}

/** Each worker's browser service is its only child. Both are killed while one of them waits for a page. */
export async function killBrowser({ world, deepScans }: { world: World; deepScans: DeepScans }): Promise<string> {
  const asked = Promise.withResolvers<void>();
  const answer = Promise.withResolvers<object>();
  deepScans.addSite("held.test", () => {
    asked.resolve();
    return answer.promise;
  });
  const id = await deepScans.ask("held.test");
  await asked.promise;
  const services = (["worker-1", "worker-2"] as const).flatMap((name) => listChildren(world.findPid(name)));
  if (services.length === 0) throw new Error("No worker had a browser service");
  for (const pid of services) process.kill(pid, "SIGKILL");
  answer.resolve({});
  const ms = await msTakenBy(() => need("the full scan", async () => (await deepScans.readEnding(id)) === "full"));
  return `a new one finished the scan within ${(ms / 1000).toFixed(1)} s`;
}
