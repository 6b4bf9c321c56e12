import * as z from "zod";

export type Environment = Record<string, string | undefined>;

export class SettingsError extends Error {}

export const wholeNumber = z.coerce
  .number({ error: "must be a whole number" })
  .int("must be a whole number")
  .positive("must be above 0");

export const port = wholeNumber.max(65_535, "must be a port, from 1 to 65535");

export const webUrl = z.url({ protocol: /^https?$/, error: "must be an http:// or https:// URL" });

export function commaList<T>(item: z.ZodType<T>): z.ZodType<T[], string> {
  const split = (text: string): unknown[] => text.split(",").map((part) => part.trim());
  return z.string().transform(split).pipe(z.array(item));
}

/** Validates settings, naming every wrong one at once. An empty value counts as unset. Values are never repeated. */
export function readEnvironment<T>(schema: z.ZodType<T>, environment: Environment): T {
  const set = Object.fromEntries(Object.entries(environment).filter(([, value]) => value?.trim()));
  const result = schema.safeParse(set);
  if (result.success) return result.data;
  const faults = result.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}`);
  throw new SettingsError([...new Set(faults)].join("\n"));
}
