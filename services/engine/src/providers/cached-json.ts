import * as z from "zod";
import type { Cache } from "./cache.ts";

export function parseJson<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

export const storedDate = z.iso.datetime({ offset: true }).transform((text) => new Date(text));

/** A cache that fails, or holds something unreadable, only costs a fresh request. */
export async function readCached<T>(cache: Cache, key: string, schema: z.ZodType<T>): Promise<T | undefined> {
  const text = await cache.get(key).catch(() => undefined);
  return text === undefined ? undefined : parseJson(text, schema);
}

export async function writeCached(cache: Cache, key: string, value: unknown, forMs: number): Promise<void> {
  await cache.set(key, JSON.stringify(value), new Date(Date.now() + forMs)).catch(() => undefined);
}
