import type { ProgressEvent } from "@watchpost/contracts/scan";

interface ProgressWriter {
  add: (event: ProgressEvent) => void;
  /** Stops writing, and gives what is left to be written with the scan's end. */
  close: () => Promise<ProgressEvent[]>;
}

/** Writes progress in order, one write at a time. Events that come during a write go together in the next. */
export function progressWriter(write: (events: ProgressEvent[]) => Promise<void>): ProgressWriter {
  const unwritten: ProgressEvent[] = [];
  let writing = Promise.resolve();
  let closed = false;
  const flush = async (): Promise<void> => {
    const batch = [...unwritten];
    if (closed || batch.length === 0) return;
    await write(batch);
    unwritten.splice(0, batch.length);
  };
  return {
    add: (event: ProgressEvent): void => {
      unwritten.push(event);
      // A batch that fails stays for the next write.
      writing = writing.then(flush).catch(() => undefined);
    },
    close: async (): Promise<ProgressEvent[]> => {
      closed = true;
      await writing;
      return unwritten;
    },
  };
}
