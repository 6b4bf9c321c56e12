import type { Report } from "@watchpost/contracts/report";
import type { ProgressEvent, ScanEvent } from "@watchpost/contracts/scan";
import type { Target } from "@watchpost/contracts/target/target";
import type { Admission } from "@watchpost/engine/engine";
import type { Collection, Db, Filter } from "mongodb";
import { randomId } from "../platform/random-id.ts";
import { HOUR_MS } from "../platform/time.ts";

export const SCANS = "scans";
const RECENT = 5;

export type Ending = { state: "done"; report: Report } | { state: "failed"; error: { code: string; message: string } };

export type StoredScan = {
  _id: string;
  subject: Target;
  /** Who started it: a browser, or once they have an account, a user in a workspace. */
  visitor?: string;
  userId?: string;
  workspaceId?: string;
  /** Only until the scan ends. */
  admission?: Admission;
  attempts: number;
  createdAt: Date;
  expiresAt: Date;
} & ({ state: "queued" | "running" } | Ending);

export interface Progress {
  state: StoredScan["state"];
  /** Append only. An event's place in it is its id in the stream. */
  events: ScanEvent[];
}

type ScanDocument = StoredScan & Progress;

export interface Member {
  userId: string;
  workspaceId: string;
}

export class ScanStore {
  readonly #scans: Collection<ScanDocument>;

  constructor(db: Db) {
    this.#scans = db.collection(SCANS);
  }

  async create(subject: Target, starter: string | Member, keptHours: number, admission?: Admission): Promise<string> {
    const id = randomId();
    const createdAt = new Date();
    const expiresAt = new Date(createdAt.getTime() + keptHours * HOUR_MS);
    await this.#scans.insertOne({
      _id: id,
      subject,
      admission,
      ...(typeof starter === "string" ? { visitor: starter } : starter),
      state: "queued",
      attempts: 0,
      events: [],
      createdAt,
      expiresAt,
    });
    return id;
  }

  find(id: string): Promise<StoredScan | null> {
    return this.#scans.findOne({ _id: id, ...unexpired() }, { projection: { events: 0 } });
  }

  progressOf(id: string): Promise<Progress | null> {
    return this.#scans.findOne({ _id: id, ...unexpired() }, { projection: { state: 1, events: 1 } });
  }

  recentReports(visitor: string): Promise<StoredScan[]> {
    return this.#scans
      .find({ visitor, state: "done", ...unexpired() }, { sort: { createdAt: -1 }, limit: RECENT })
      .toArray();
  }

  reportsIn(workspaceId: string, limit = RECENT): Promise<StoredScan[]> {
    return this.#scans
      .find({ workspaceId, state: "done", ...unexpired() }, { sort: { createdAt: -1 }, limit })
      .toArray();
  }

  startedBy(userId: string): Promise<StoredScan[]> {
    return this.#scans.find({ userId, ...unexpired() }).toArray();
  }

  /** Gives a browser's scans to its new account, to be kept as long as an account's are. */
  async adopt(visitor: string, member: Member, keptHours: number): Promise<void> {
    const owned = { userId: { $literal: member.userId }, workspaceId: { $literal: member.workspaceId } };
    await this.#scans.updateMany({ visitor, ...unexpired() }, [
      { $set: { ...owned, expiresAt: { $add: ["$createdAt", keptHours * HOUR_MS] } } },
      { $unset: "visitor" },
    ]);
  }

  /** Deletes a user's scans. What others scanned in that user's workspace goes to their own. */
  async forget(userId: string): Promise<void> {
    await this.#scans.deleteMany({ userId });
    await this.#scans.updateMany({ workspaceId: userId }, [{ $set: { workspaceId: "$userId" } }]);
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
    await this.#scans.updateOne(stillHeldBy(attempt), {
      $set: ending,
      $unset: { admission: true },
      $push: { events: { $each: events } },
    });
  }
}

/** MongoDB deletes expired documents only once a minute. */
function unexpired(): Filter<ScanDocument> {
  return { expiresAt: { $gt: new Date() } };
}

/** A worker that was given up for dead may wake. Its writes then match nothing. */
function stillHeldBy({ _id, attempts }: StoredScan): Filter<ScanDocument> {
  return { _id, attempts, state: "running" };
}
