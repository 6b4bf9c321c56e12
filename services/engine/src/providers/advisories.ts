import { replaceVersion } from "retire";
import * as z from "zod";
import { parseJson } from "./cached-json.ts";

function compiles(pattern: string): boolean {
  try {
    return new RegExp(pattern) instanceof RegExp;
  } catch {
    return false;
  }
}

/** Retire.js never gets past a pattern that matches nothing at all, and throws on one that captures no version. */
function findsVersion(pattern: string): boolean {
  return !new RegExp(pattern).test("") && (new RegExp(`${pattern}|`).exec("")?.length ?? 0) > 1;
}

const patterns = z
  .array(z.string().refine(compiles))
  .transform((all) => all.filter(findsVersion))
  .optional();

const advisorySchema = z.object({
  below: z.string(),
  atOrAbove: z.string().optional(),
  excludes: z.array(z.string()).optional(),
  severity: z.enum(["none", "low", "medium", "high", "critical"]),
  cwe: z.array(z.string()).default([]),
  identifiers: z.object({
    CVE: z.array(z.string()).optional(),
    githubID: z.string().optional(),
    summary: z.string().optional(),
  }),
  info: z.array(z.string()).default([]),
});

const librarySchema = z.object({
  vulnerabilities: z.array(advisorySchema),
  extractors: z.object({
    uri: patterns,
    filename: patterns,
    filecontent: patterns,
    filecontentreplace: z
      .array(
        z
          .string()
          .regex(/^\/.*[^\\]\/[^/]+\/$/)
          .refine(compiles),
      )
      .optional(),
    hashes: z.record(z.string(), z.string()).optional(),
  }),
});

const advisoriesSchema = z.record(z.string(), librarySchema).refine((libraries) => Object.keys(libraries).length > 0);

/** The Retire.js feed: for each library, how to recognise it and which versions have advisories. */
export type Advisories = z.infer<typeof advisoriesSchema>;

export function parseAdvisories(text: string): Advisories | undefined {
  const advisories = parseJson(replaceVersion(text), advisoriesSchema);
  // Not a library: the feed's own list of addresses to skip, whose patterns capture no version.
  delete advisories?.["dont check"];
  return advisories;
}
