import type { Target } from "@watchpost/contracts/target/target";
import type { ClientSession, Collection, Db, Filter } from "mongodb";
import { EXPENDABLE } from "../platform/database.ts";
import { randomId } from "../platform/random-id.ts";
import { fromNow } from "../platform/time.ts";
import {
  CALL_GAP_MS,
  getCheckType,
  transition,
  type CheckType,
  type Claim,
  type RunningSchedule,
  type Schedule,
  type ScheduleEvent,
} from "./schedule.ts";

/** Naming both values lets one index give the checks in order of urgency or of time. */
const ANY_URGENCY = { isUrgent: { $in: [true, false] } };

const CHECK_TYPES: CheckType[] = ["quick", "deep"];

function toScheduleId(assetId: string, type: CheckType): string {
  return `${assetId} ${type}`;
}

export class ScheduleStore {
  /** They are kept apart, so that a backlog of deep checks is never read through to find a quick one. */
  readonly #schedules: Record<CheckType, Collection<Schedule>>;

  constructor(db: Db) {
    this.#schedules = { quick: db.collection("schedules"), deep: db.collection("deepSchedules") };
  }

  /** Each waits for its first check, behind any that is urgent. */
  async add(assets: { _id: string; workspaceId: string; subject: Target }[], session: ClientSession): Promise<void> {
    const now = new Date();
    const first = { state: "requested", askedAt: now, dueAt: now, isUrgent: false, revision: 0 } as const;
    const idle = { state: "idle", isDeep: true, isUrgent: false, revision: 0 } as const;
    const owners = assets.map(({ _id, workspaceId, subject }) => ({ assetId: _id, workspaceId, subject }));
    const quick = owners.map((owner) => ({ _id: toScheduleId(owner.assetId, "quick"), ...owner, ...first }));
    const deep = owners
      .filter(({ subject }) => subject.kind === "website")
      .map((owner) => ({ _id: toScheduleId(owner.assetId, "deep"), ...owner, ...idle }));
    await this.#schedules.quick.insertMany(quick, { session });
    if (deep.length > 0) await this.#schedules.deep.insertMany(deep, { session });
  }

  apply(type: CheckType, assetIds: string[], event: ScheduleEvent, session: ClientSession): Promise<void> {
    return this.#applyWhere(type, { _id: { $in: assetIds.map((id) => toScheduleId(id, type)) } }, event, session);
  }

  /** Calls the workspace's other monitored assets of the same kind. */
  callOthers({ workspaceId, subject }: Schedule, session: ClientSession): Promise<void> {
    const notLately = { $not: { $gt: fromNow(-CALL_GAP_MS) } };
    const others = { workspaceId, "subject.kind": subject.kind, checkHours: { $gt: 0 }, calledAt: notLately };
    return this.#applyWhere("quick", others, { type: "called", at: new Date() }, session);
  }

  async claimDue(type: CheckType, workspaceId: string, leaseMs: number): Promise<RunningSchedule | undefined> {
    const claim: Claim = { state: "running", claim: randomId(), startedAt: new Date(), dueAt: fromNow(leaseMs) };
    const due = await this.#schedules[type].findOneAndUpdate(
      { workspaceId, ...ANY_URGENCY, dueAt: { $lte: claim.startedAt } },
      { $set: claim, $inc: { revision: 1 } },
      // A claim that is lost in a failover leaves the check due, and only one worker can then finish it.
      { sort: { isUrgent: -1, dueAt: 1 }, ...EXPENDABLE },
    );
    const running = due && transition({ ...due, revision: due.revision + 1 }, { type: "claimed", claim });
    return running?.state === "running" ? running : undefined;
  }

  /** Undefined if the claim has passed to another worker. It reads the schedule only if that changed during the check. */
  async release(running: RunningSchedule, event: ScheduleEvent, session: ClientSession): Promise<Schedule | undefined> {
    const { _id, claim, revision } = running;
    const schedules = this.#schedules[getCheckType(running)];
    const next = { ...transition(running, event), revision: revision + 1 };
    const { matchedCount } = await schedules.replaceOne({ _id, revision }, next, { session });
    if (matchedCount > 0) return next;
    const current = await schedules.findOne<RunningSchedule>({ _id, claim }, { session });
    return current ? this.release(current, event, session) : undefined;
  }

  findNextDue(type: CheckType, workspaceId: string): Promise<Date | undefined> {
    return this.#findFirstDue(type, { workspaceId, ...ANY_URGENCY, dueAt: { $gt: new Date(0) } });
  }

  findNextDeepCheck(assetId: string): Promise<Date | undefined> {
    return this.#findFirstDue("deep", { _id: toScheduleId(assetId, "deep"), state: { $ne: "running" } });
  }

  async isConfirming(assetId: string): Promise<boolean> {
    const counts = await Promise.all(
      CHECK_TYPES.map((type) =>
        this.#schedules[type].countDocuments({ _id: toScheduleId(assetId, type), round: { $gt: 0 } }),
      ),
    );
    return counts.some((count) => count > 0);
  }

  /** Whether a quick check is coming whose result may belong in the alert that is being gathered. */
  async isAnyAwaited(workspaceId: string): Promise<boolean> {
    const awaited: Filter<Schedule> = { checkHours: { $gt: 0 }, state: { $in: ["called", "confirming", "running"] } };
    return (await this.#schedules.quick.countDocuments({ workspaceId, ...awaited }, { limit: 1 })) > 0;
  }

  /** Whether one of the workspace's sites has its first deep check by then, or is confirming what one found. */
  async isAnyFirstDeepCheckDue(workspaceId: string, by: Date): Promise<boolean> {
    const first = { $or: [{ finishedAt: { $exists: false } }, { round: { $gt: 0 } }] };
    const filter = { workspaceId, ...ANY_URGENCY, dueAt: { $lte: by }, ...first };
    return (await this.#schedules.deep.countDocuments(filter, { limit: 1 })) > 0;
  }

  /** How many checks are due and untaken, counted up to `most`, and when the first fell due. */
  async backlog(type: CheckType, most: number): Promise<{ waiting: number; since: Date | undefined }> {
    const due = { dueAt: { $lte: new Date() } };
    return {
      waiting: await this.#schedules[type].countDocuments(due, { limit: most }),
      since: await this.#findFirstDue(type, due),
    };
  }

  async remove(assetId: string, session: ClientSession): Promise<void> {
    for (const type of CHECK_TYPES)
      await this.#schedules[type].deleteOne({ _id: toScheduleId(assetId, type) }, { session });
  }

  async forget(workspaceId: string): Promise<void> {
    for (const type of CHECK_TYPES) await this.#schedules[type].deleteMany({ workspaceId });
  }

  async #findFirstDue(type: CheckType, filter: Filter<Schedule>): Promise<Date | undefined> {
    const options = { sort: { dueAt: 1 }, projection: { dueAt: 1 } } as const;
    return (await this.#schedules[type].findOne<{ dueAt: Date }>(filter, options))?.dueAt;
  }

  /** The transaction starts again if a worker claims one of them between the read and the write. */
  async #applyWhere(
    type: CheckType,
    filter: Filter<Schedule>,
    event: ScheduleEvent,
    session: ClientSession,
  ): Promise<void> {
    const writes = [];
    for await (const schedule of this.#schedules[type].find(filter, { session })) {
      const next = transition(schedule, event);
      const replacement = { ...next, revision: schedule.revision + 1 };
      if (next !== schedule) writes.push({ replaceOne: { filter: { _id: schedule._id }, replacement } });
    }
    if (writes.length > 0) await this.#schedules[type].bulkWrite(writes, { session });
  }
}
