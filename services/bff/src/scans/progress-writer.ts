import type { ProgressEvent } from "@watchpost/contracts/scan";

/** Each write wakes every server that is streaming the scan, and a person cannot follow more than ten a second. */
const GATHER_MS = 100;

interface ProgressWriter {
  add: (event: ProgressEvent) => void;
  /** Stops writing, and gives what is left to be written with the scan's end. */
  close: () => Promise<ProgressEvent[]>;
}

/** Writes progress in order, one write at a time. Events that come close together go in one. */
export function progressWriter(write: (events: ProgressEvent[]) => Promise<void>): ProgressWriter {
  const unwritten: ProgressEvent[] = [];
  let writing = Promise.resolve();
  let gathering: NodeJS.Timeout | undefined;
  const flush = async (): Promise<void> => {
    const batch = [...unwritten];
    if (batch.length === 0) return;
    await write(batch);
    unwritten.splice(0, batch.length);
  };
  return {
    add: (event: ProgressEvent): void => {
      unwritten.push(event);
      gathering ??= setTimeout(() => {
        gathering = undefined;
        // A batch that fails stays for the next write.
        writing = writing.then(flush).catch(() => undefined);
      }, GATHER_MS);
    },
    close: async (): Promise<ProgressEvent[]> => {
      clearTimeout(gathering);
      await writing;
      return unwritten;
    },
  };
}
