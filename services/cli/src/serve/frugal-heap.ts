import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** Less makes a busy worker collect so often that it loses a sixth of its speed. V8's own limit costs 100 MB more. */
const YOUNG_BYTES = 16 * 1024 * 1024;
const LOOK_MS = 100;

/**
 * On a machine with memory to spare, V8 lets a busy process grow past 600 MB to hold 100. These two flags are read at each
 * collection, so they work after the start, however the command was run. The flag for the young space's size does not.
 * Call it before the large imports, which would grow the heap first.
 */
export function keepHeapSmall(): void {
  let growth = 1;
  const steerYoungSpace = (): void => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === "new_space");
    const wanted = young && young.space_size < YOUNG_BYTES ? 2 : 1;
    if (wanted !== growth) setFlagsFromString(`--semi-space-growth-factor=${wanted}`);
    growth = wanted;
  };
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=50");
  setInterval(steerYoungSpace, LOOK_MS).unref();
}
