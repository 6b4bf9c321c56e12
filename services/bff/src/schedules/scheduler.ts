import type { ClientSession, Collection, Db } from "mongodb";
import { EXPENDABLE } from "../platform/database.ts";
import { DAY_MS, fromNow } from "../platform/time.ts";
import type { CheckType, RunningSchedule } from "./schedule.ts";
import type { ScheduleStore } from "./schedule-store.ts";

export const WEEK_MS = 7 * DAY_MS;
const NEVER = new Date("9999-01-01");
const TURN_FIELDS = { quick: "turnAt", deep: "deepTurnAt" } as const;

export interface WeeklyTurn {
  /** The workspace's id. */
  _id: string;
  weeklyAt: Date;
}

/** One workspace's place in the queue. */
interface Turn extends WeeklyTurn {
  /** Never later than the first of its quick checks is due, and the first of its deep ones. */
  turnAt: Date;
  deepTurnAt: Date;
  /** Raised by each wake, so that a worker that found nothing due cannot put off a workspace that has just woken. */
  calls: number;
}

/** Workspaces take turns, one check each, so that one with 500 assets due cannot hold up one with a single site. */
export class Scheduler {
  readonly #turns: Collection<Turn>;
  readonly #schedules: ScheduleStore;

  constructor(db: Db, schedules: ScheduleStore) {
    this.#turns = db.collection("rota");
    this.#schedules = schedules;
  }

  /** For after a schedule has been brought forward, and that change has been committed. */
  async wake(workspaceId: string): Promise<void> {
    await this.#turns.updateOne(
      { _id: workspaceId },
      {
        $min: { turnAt: new Date(), deepTurnAt: new Date() },
        $inc: { calls: 1 },
        $setOnInsert: { weeklyAt: fromNow(WEEK_MS) },
      },
      { upsert: true },
    );
  }

  async claim(leaseMs: number, type: CheckType = "quick"): Promise<RunningSchedule | undefined> {
    const field = TURN_FIELDS[type];
    for (;;) {
      const now = new Date();
      const turn = await this.#turns.findOneAndUpdate(
        { [field]: { $lte: now } },
        { $set: { [field]: now } },
        { sort: { [field]: 1 }, ...EXPENDABLE },
      );
      if (!turn) return undefined;
      const running = await this.#schedules.claimDue(type, turn._id, leaseMs);
      if (running) return running;
      const turnAt = (await this.#schedules.findNextDue(type, turn._id)) ?? NEVER;
      await this.#turns.updateOne({ _id: turn._id, calls: turn.calls }, { $set: { [field]: turnAt } });
    }
  }

  listWeeklyDue(limit: number): Promise<WeeklyTurn[]> {
    return this.#turns.find({ weeklyAt: { $lte: new Date() } }, { sort: { weeklyAt: 1 }, limit }).toArray();
  }

  /** False if another worker has sent this week's report. */
  async endWeekly({ _id, weeklyAt }: WeeklyTurn, session: ClientSession): Promise<boolean> {
    const ended = await this.#turns.updateOne({ _id, weeklyAt }, { $set: { weeklyAt: fromNow(WEEK_MS) } }, { session });
    return ended.matchedCount > 0;
  }

  async forget(workspaceId: string): Promise<void> {
    await this.#turns.deleteOne({ _id: workspaceId });
  }
}
