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

export const compositionSchema = z.object({ remotes: z.array(remoteSchema) });
export type Composition = z.infer<typeof compositionSchema>;
