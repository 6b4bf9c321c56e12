import * as z from "zod/mini";

/** How much of a website a scan reads, the shallowest first. */
export const DEPTHS = ["quick", "full", "owner"] as const;
export type Depth = (typeof DEPTHS)[number];
export const depthSchema = z.enum(DEPTHS);

/** Whatever names no depth is quick. */
export function reachesDepth(depth: Depth = "quick", needed: Depth = "quick"): boolean {
  return DEPTHS.indexOf(depth) >= DEPTHS.indexOf(needed);
}
