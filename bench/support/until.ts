import { setTimeout as sleep } from "node:timers/promises";

/** Looks until there is something to see, and gives it. An error counts as nothing yet. Undefined if time runs out. */
export async function until<T>(
  look: () => Promise<T | false | null | undefined>,
  mostMs = 60_000,
  everyMs = 250,
): Promise<T | undefined> {
  for (const giveUpAt = Date.now() + mostMs; Date.now() < giveUpAt; await sleep(everyMs)) {
    const seen = await look().catch(() => undefined);
    if (seen) return seen;
  }
  return undefined;
}

/** The same, for something without which the run makes no sense. */
export async function need<T>(what: string, ...looking: Parameters<typeof until<T>>): Promise<T> {
  const seen = await until(...looking);
  if (seen === undefined) throw new Error(`Gave up waiting for ${what}`);
  return seen;
}
