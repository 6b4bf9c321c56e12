import * as z from "zod/mini";

export const linkSchema = z.object({ label: z.string(), path: z.string(), place: z.enum(["header", "footer"]) });
export type NavigationLink = z.infer<typeof linkSchema>;

/** One screen: its path pattern, its title, and the exposed module whose default export draws it. */
export const screenSchema = z.object({ path: z.string(), title: z.string(), module: z.string() });
export type Screen = z.infer<typeof screenSchema>;

const remoteSchema = z.object({
  name: z.string(),
  version: z.string(),
  entry: z.string(),
  integrity: z.string(),
  routes: z.array(z.string()),
  screens: z.array(screenSchema),
  navigation: z.array(linkSchema),
});
export type Remote = z.infer<typeof remoteSchema>;

export const compositionSchema = z.object({
  /** A canary comes with the stable release, which the shell turns to if the canary fails. */
  remotes: z.array(z.extend(remoteSchema, { fallback: z.optional(remoteSchema) })),
  /** The shell's own version, under which it reports. */
  shell: z.optional(z.string()),
  /** The release that this browser is previewing. */
  preview: z.optional(z.object({ name: z.string(), version: z.string() })),
});
export type Composition = z.infer<typeof compositionSchema>;
export type ComposedRemote = Composition["remotes"][number];
