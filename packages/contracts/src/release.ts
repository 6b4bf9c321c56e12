import * as z from "zod/mini";
import { linkSchema, screenSchema } from "./composition.ts";

const filePath = z.string().check(z.regex(/^(?:[\w-][\w.-]*\/)*[\w-][\w.-]*$/));

const sharedModuleSchema = z.object({ version: z.string(), exports: z.array(z.string()) });

const releaseFacts = {
  name: z.string().check(z.regex(/^(?:shell|mfe-[a-z][a-z0-9-]*)$/)),
  version: z.string().check(z.regex(/^[\w.-]{1,100}$/)),
  entry: filePath,
  files: z.array(z.object({ path: filePath, integrity: z.string(), bytes: z.number() })),
  /** `preload` lists the files that the screen needs besides the entry. */
  screens: z.array(z.extend(screenSchema, { preload: z.array(filePath) })),
  navigation: z.array(linkSchema),
  /** The API operations that the code calls, by id. */
  operations: z.array(z.string()),
};

/** The `release.json` that a build writes beside its files. */
export const releaseSchema = z.discriminatedUnion("role", [
  z.object({
    ...releaseFacts,
    role: z.literal("shell"),
    styles: z.array(filePath),
    /** Runs inline before the first paint. */
    headScript: z.string(),
    provides: z.record(z.string(), sharedModuleSchema),
  }),
  z.object({
    ...releaseFacts,
    role: z.literal("remote"),
    /** Here `version` is a range. */
    needs: z.record(z.string(), sharedModuleSchema),
  }),
]);
export type Release = z.infer<typeof releaseSchema>;
export type ShellRelease = Extract<Release, { role: "shell" }>;
export type RemoteRelease = Extract<Release, { role: "remote" }>;
