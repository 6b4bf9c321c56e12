import * as z from "zod/mini";
import { linkSchema, screenSchema } from "./composition.ts";

export const filePath = z
  .string()
  .check(
    z.maxLength(255),
    z.regex(/^(?:[\w-][\w.-]*\/)*[\w-][\w.-]*$/, "must be a plain path inside the build's folder"),
  );

/** A part is the shell or a remote. */
export const partNameSchema = z
  .string()
  .check(z.maxLength(60), z.regex(/^(?:shell|mfe-[a-z][a-z0-9-]*)$/, "must be shell, or a name such as mfe-help"));

export const versionSchema = z
  .string()
  .check(z.regex(/^\w[\w.-]{0,99}$/, "must be at most 100 letters, digits, dots and hyphens"));

const sharedModuleSchema = z.object({ version: z.string(), exports: z.array(z.string()) });

/** What the build drew for a visitor, as a Mustache template for the server to fill in. */
const prerenderedSchema = z.object({
  file: filePath,
  /** It is right only where each of these addresses leads to a screen. */
  links: z.array(z.string()),
  /** What it asks of the API at once, which the browser can fetch beside the script. */
  reads: z.array(z.string().check(z.regex(/^\/api\/[\w/:.-]+$/, "must be a plain path of the API"))),
});
export type Prerendered = z.infer<typeof prerenderedSchema>;

const releasedScreenSchema = z.extend(screenSchema, {
  /** The files that the screen needs besides the entry. */
  preload: z.array(filePath),
  /** An address with one of the parameters in `unlessQuery` would be drawn differently. */
  prerendered: z.optional(z.extend(prerenderedSchema, { unlessQuery: z.array(z.string()) })),
});
export type ReleasedScreen = z.infer<typeof releasedScreenSchema>;

const releaseFacts = {
  name: partNameSchema,
  version: versionSchema,
  entry: filePath,
  files: z.array(z.object({ path: filePath, integrity: z.string(), bytes: z.number() })),
  screens: z.array(releasedScreenSchema),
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
    /** The header and footer, around a place for a prerendered screen. */
    frame: z.optional(prerenderedSchema),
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

/** A whole build in one request, so that it arrives entire or not at all. */
export const uploadSchema = z.object({
  release: releaseSchema,
  files: z.array(z.object({ path: filePath, base64: z.string() })),
});
export type Upload = z.infer<typeof uploadSchema>;
