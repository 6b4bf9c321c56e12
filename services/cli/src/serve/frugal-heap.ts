import { setFlagsFromString } from "node:v8";

/**
 * On a machine with memory to spare, V8 lets a busy worker grow past 600 MB to hold 100. These two flags are read at each
 * collection, so they work after the start, however the command was run.
 * Call it before the large imports, which would grow the heap first.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=50");
}
