import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { ProgressEvent } from "@watchpost/contracts/scan";
import { unavailable, type Gathered } from "./judging/gathered.ts";
import type { Network } from "./network/network.ts";
import type { Providers } from "./providers/providers.ts";
import type { EngineSettings, Limits } from "./settings/engine-settings.ts";

/** After the network closes, a collector has this long to hand in what it has. */
const HAND_IN_MS = 50;

/** What a collector may use during one scan. */
export interface ScanRun {
  network: Network;
  providers: Providers;
  settings: EngineSettings;
  limits: Limits;
  /** When the network closes, in milliseconds since the epoch. */
  endsAt: number;
  /** Sentences that say what cut the scan short. */
  gaps: Set<string>;
  onProgress: (event: ProgressEvent) => void;
  /** For a monitored site's check. A routine one, which nobody asked for and which confirms nothing, may reuse today's search for look-alikes. */
  monitoring?: "routine" | "afresh" | undefined;
}

export type RunStage<Id> = <T>(stage: Id, collect: () => Promise<Gathered<T>>) => Promise<Gathered<T>>;

/** Gives the function that gives up on a collector when the scan's time is over. */
export function withinDeadline(run: ScanRun): <T>(collecting: Promise<Gathered<T>>) => Promise<Gathered<T>> {
  const { signal } = run.network;
  const outOfTime = (signal.aborted ? Promise.resolve() : once(signal, "abort"))
    .then(() => sleep(HAND_IN_MS))
    .then(() => unavailable("The scan ran out of time before this could be checked."));
  return (collecting) => Promise.race([collecting, outOfTime]);
}

/** Announces a scan's stages, and gives the function that runs each of them under the scan's deadline. */
export function announceStages<Id extends string>(run: ScanRun, labels: Record<Id, string>): RunStage<Id> {
  const inTime = withinDeadline(run);
  run.onProgress({ type: "started", stages: Object.entries<string>(labels).map(([id, label]) => ({ id, label })) });
  return async (stage, collect) => {
    run.onProgress({ type: "stage-started", stage });
    const gathered = await inTime(collect());
    if (run.network.signal.aborted) run.gaps.add(`The scan reached its limit of ${run.limits.scanMs / 1000} seconds.`);
    run.onProgress({ type: "stage-finished", stage });
    return gathered;
  };
}

type Pending<T> = { [K in keyof T]: T[K] | Promise<T[K]> };

export async function awaitAll<T extends object>(pending: Pending<T>): Promise<T> {
  const entries = Object.entries<unknown>(pending).map(async ([key, value]) => [key, await value] as const);
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the same keys, each value awaited
  return Object.fromEntries(await Promise.all(entries)) as T;
}
