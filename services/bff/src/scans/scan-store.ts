import { randomBytes } from "node:crypto";
import type { Report } from "@watchpost/contracts/report";
import type { ProgressEvent, ScanEvent } from "@watchpost/contracts/scan";
import type { Target } from "@watchpost/contracts/target/target";
import type { Collection, Db, Filter } from "mongodb";

export const SCANS = "scans";
const RECENT = 5;

export type Ending = { state: "done"; report: Report } | { state: "failed"; error: { code: string; message: string } };

export type StoredScan = {
  _id: string;
  subject: Target;
  visitor: string;
  attempts: number;
  /** Append only. An event's place in it is its id in the stream. */
  events: ScanEvent[];
  createdAt: Date;
  expiresAt: Date;
} & ({ state: "queued" | "running" } | Ending);

export class ScanStore {
  readonly #scans: Collection<StoredScan>;

  constructor(db: Db) {
    this.#scans = db.collection(SCANS);
  }

  async create(subject: Target, visitor: string, keptHours: number): Promise<string> {
    const id = randomBytes(16).toString("base64url");
    const createdAt = new Date();
    const expiresAt = new Date(createdAt.getTime() + keptHours * 3_600_000);
    await this.#scans.insertOne({
      _id: id,
      subject,
      visitor,
      state: "queued",
      attempts: 0,
      events: [],
      createdAt,
      expiresAt,
    });
    return id;
  }

  find(id: string): Promise<StoredScan | null> {
    return this.#scans.findOne({ _id: id, ...unexpired() });
  }

  recentReports(visitor: string): Promise<StoredScan[]> {
    return this.#scans
      .find({ visitor, state: "done", ...unexpired() }, { sort: { createdAt: -1 }, limit: RECENT })
      .toArray();
  }

  /** Counts an attempt before it starts, since one that crashes can count nothing. Null if the scan is over. */
  begin(id: string): Promise<StoredScan | null> {
    return this.#scans.findOneAndUpdate(
      { _id: id, state: { $in: ["queued", "running"] } },
      { $set: { state: "running" }, $inc: { attempts: 1 } },
      { returnDocument: "after" },
    );
  }

  async record(attempt: StoredScan, events: ProgressEvent[]): Promise<void> {
    await this.#scans.updateOne(stillHeldBy(attempt), { $push: { events: { $each: events } } });
  }

  async end(attempt: StoredScan, lastEvents: ProgressEvent[], ending: Ending): Promise<void> {
    const events: ScanEvent[] = [...lastEvents, { type: ending.state }];
    await this.#scans.updateOne(stillHeldBy(attempt), { $set: ending, $push: { events: { $each: events } } });
  }
}

/** MongoDB deletes expired documents only once a minute. */
function unexpired(): Filter<StoredScan> {
  return { expiresAt: { $gt: new Date() } };
}

/** A worker that was given up for dead may wake. Its writes then match nothing. */
function stillHeldBy({ _id, attempts }: StoredScan): Filter<StoredScan> {
  return { _id, attempts, state: "running" };
}
