import { setTimeout as sleep } from "node:timers/promises";

/** One kind of steady use, which remembers what it was promised. */
export interface Load {
  everyMs: number;
  step: () => Promise<unknown>;
  /** Whether all that was promised has been done. */
  isSettled: () => Promise<boolean>;
  /** Prints what was accepted beside what was completed. */
  count: () => Promise<void>;
}

/** Starts a step on time however slow the last one is, as independent people would. It ends once all have ended. */
export async function keepUp({ everyMs, step }: Load, stopping: AbortSignal): Promise<void> {
  const steps = [];
  while (!stopping.aborted) {
    steps.push(step());
    await sleep(everyMs, undefined, { signal: stopping }).catch(() => undefined);
  }
  await Promise.all(steps);
}

export function formatTally(words: string[]): string {
  return [...Map.groupBy(words, String)].map(([word, all]) => `${all.length} ${word}`).join(", ") || "none";
}
