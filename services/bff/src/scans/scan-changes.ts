import { EventEmitter } from "node:events";
import type { ChangeStream, ChangeStreamUpdateDocument, Db } from "mongodb";
import type { Logger } from "pino";
import { SCANS } from "./scan-store.ts";

type Keyed = { _id: string };

/**
 * Tells this process when any worker writes to a scan, over one change stream however many browsers are watching.
 * It is only a hint to read again: a listener also polls, so a broken stream costs time and no event.
 */
export class ScanChanges {
  readonly #db: Db;
  readonly #log: Logger;
  readonly #listeners = new EventEmitter().setMaxListeners(0);
  #stream: ChangeStream<Keyed, ChangeStreamUpdateDocument<Keyed>> | undefined;

  constructor(db: Db, log: Logger) {
    this.#db = db;
    this.#log = log;
  }

  open(): void {
    if (this.#stream && !this.#stream.closed) return;
    const pipeline = [{ $match: { operationType: "update" } }, { $project: { documentKey: 1 } }];
    const stream = this.#db.collection<Keyed>(SCANS).watch<Keyed, ChangeStreamUpdateDocument<Keyed>>(pipeline);
    stream.on("change", ({ documentKey }) => this.#listeners.emit(`scan ${documentKey._id}`));
    stream.on("error", (error) => {
      if (this.#stream !== stream) return;
      this.#log.warn({ err: error }, "The change stream on scans broke");
      void this.close();
    });
    this.#stream = stream;
  }

  /** Gives the function that stops listening. */
  listen(id: string, listener: () => void): () => void {
    this.open();
    this.#listeners.on(`scan ${id}`, listener);
    return () => void this.#listeners.off(`scan ${id}`, listener);
  }

  async close(): Promise<void> {
    const stream = this.#stream;
    this.#stream = undefined;
    await stream?.close().catch(() => undefined);
  }
}
