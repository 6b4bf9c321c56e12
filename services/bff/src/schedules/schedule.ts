import type { Target } from "@watchpost/contracts/target/target";
import { writtenTarget } from "@watchpost/contracts/target/written";
import { MINUTE_MS } from "../platform/time.ts";
import { nextTurn } from "./next-turn.ts";

/** Someone who has asked is waiting, so their second scan follows almost at once. */
const ASKED_CONFIRM_MS = 1500;
/** A site that shows something new on every scan is left until its next turn. */
const MOST_ROUNDS = 3;
/** An asset is checked for a cause that it may share with another no more often than this. */
export const CALL_GAP_MS = 10 * MINUTE_MS;

/** A site that has just gained a plan has its first deep check within the hour that follows this wait. */
const FIRST_DEEP_WAIT_MS = 10 * MINUTE_MS;

/** Every asset has a quick check. A website has a deep one too, with a schedule and workers' places of its own. */
export type CheckType = "quick" | "deep";

interface Common {
  _id: string;
  isDeep?: true;
  assetId: string;
  workspaceId: string;
  subject: Target;
  /** How often its plan has it checked. Without one, it is checked only on request. */
  checkHours?: number;
  /** It goes before the workspace's other checks. */
  isUrgent: boolean;
  calledAt?: Date;
  finishedAt?: Date;
  /** Raised by each write, so that a worker can tell whether its copy is current. */
  revision: number;
}

interface Due {
  dueAt: Date;
  /** When someone last asked for a check, for as long as they are waiting for it. */
  askedAt?: Date;
}

/** `dueAt` is when the worker's claim runs out, and another may take it. */
export interface Claim {
  state: "running";
  claim: string;
  startedAt: Date;
  dueAt: Date;
}

/** `round` counts the scans that have been spent on confirming a change. */
export type RunningSchedule = Common & Due & Claim & { round?: number };

/** When an asset is next checked, and why. */
export type Schedule =
  | (Common & { state: "idle" })
  | (Common & { state: "waiting"; dueAt: Date })
  | (Common & Due & { state: "requested"; askedAt: Date })
  /** Another asset has changed, and this one may share the cause. */
  | (Common & Due & { state: "called" })
  | (Common & Due & { state: "confirming"; round: number })
  | RunningSchedule;

/** A check leaves a change to confirm, or is settled. `dueBy` brings the next one forward from its usual turn. */
export type Outcome = { type: "confirm" } | { type: "settled"; dueBy?: Date };

interface Finished {
  type: "finished";
  at: Date;
  outcome: Outcome;
  confirmMs: number;
  hasCalledOthers: boolean;
}

export type ScheduleEvent =
  | { type: "requested"; at: Date }
  | { type: "called"; at: Date }
  | { type: "needed-by"; at: Date }
  | { type: "plan-changed"; at: Date; checkHours: number | undefined }
  | { type: "claimed"; claim: Claim }
  | Finished;

export function getCheckType({ isDeep }: Schedule): CheckType {
  return isDeep ? "deep" : "quick";
}

export function getAskedAt(schedule: Schedule): Date | undefined {
  return "askedAt" in schedule ? schedule.askedAt : undefined;
}

/** Nobody asked for it, and it confirms nothing. */
export function isRoutine({ askedAt, round }: RunningSchedule): boolean {
  return !askedAt && !round;
}

export function mayConfirm({ round = 0 }: RunningSchedule): boolean {
  return round + 1 < MOST_ROUNDS;
}

/** Another workspace's scan can serve this check only if it is newer than the request, the call and the last check. */
export function scanMustStartAfter({ askedAt, calledAt, finishedAt }: RunningSchedule): Date {
  return new Date(Math.max(...[askedAt, calledAt, finishedAt].map((at) => at?.getTime() ?? 0)));
}

function dropState(schedule: Schedule): Common {
  const { _id, isDeep, assetId, workspaceId, subject, checkHours, isUrgent, calledAt, finishedAt, revision } = schedule;
  return { _id, isDeep, assetId, workspaceId, subject, checkHours, isUrgent, calledAt, finishedAt, revision };
}

function findTurn({ subject, isDeep, finishedAt }: Common, hours: number, now: Date): Date {
  if (!isDeep) return nextTurn(writtenTarget(subject), hours, now);
  // Another key gives it another place in the day than its quick check has.
  const key = `deep ${writtenTarget(subject)}`;
  return finishedAt ? nextTurn(key, hours, now) : nextTurn(key, 1, new Date(now.getTime() + FIRST_DEEP_WAIT_MS));
}

function waitForTurn(common: Common, now: Date, dueBy?: Date): Schedule {
  if (!common.checkHours) return { ...common, state: "idle", isUrgent: false };
  const turn = findTurn(common, common.checkHours, now);
  return { ...common, state: "waiting", isUrgent: false, dueAt: dueBy && dueBy < turn ? dueBy : turn };
}

function request(schedule: Schedule, at: Date): Schedule {
  const asked = { askedAt: at, isUrgent: true };
  // A check that is under way keeps its claim, and is followed by another.
  if (schedule.state === "running") return { ...schedule, ...asked };
  if (schedule.state === "called" || schedule.state === "confirming") return { ...schedule, ...asked, dueAt: at };
  return { ...schedule, ...asked, state: "requested", dueAt: at };
}

function call(schedule: Schedule, at: Date): Schedule {
  const { state, checkHours, calledAt } = schedule;
  const wasJustCalled = calledAt && at.getTime() - calledAt.getTime() < CALL_GAP_MS;
  if (!checkHours || wasJustCalled || state === "running" || state === "confirming") return schedule;
  return { ...schedule, state: "called", dueAt: at, calledAt: at };
}

function changePlan(schedule: Schedule, at: Date, checkHours: number | undefined): Schedule {
  if (checkHours === schedule.checkHours) return schedule;
  const isInHand =
    schedule.state === "running" || getAskedAt(schedule) || (checkHours && schedule.state === "confirming");
  return isInHand ? { ...schedule, checkHours } : waitForTurn({ ...dropState(schedule), checkHours }, at);
}

function finish(running: RunningSchedule, { at, outcome, confirmMs, hasCalledOthers }: Finished): Schedule {
  const { askedAt, startedAt, round = 0 } = running;
  const common = { ...dropState(running), finishedAt: at, calledAt: hasCalledOthers ? at : running.calledAt };
  const isAskedAgain = askedAt !== undefined && askedAt > startedAt;
  if (outcome.type === "confirm" && mayConfirm(running)) {
    const waitMs = askedAt ? ASKED_CONFIRM_MS : confirmMs;
    const dueAt = isAskedAgain ? at : new Date(at.getTime() + waitMs);
    return { ...common, state: "confirming", isUrgent: true, round: round + 1, askedAt, dueAt };
  }
  if (isAskedAgain) return { ...common, state: "requested", isUrgent: true, askedAt, dueAt: at };
  return waitForTurn(common, at, outcome.type === "settled" ? outcome.dueBy : undefined);
}

/** Every change to a schedule. An event that changes nothing gives the same object back. */
export function transition(schedule: Schedule, event: ScheduleEvent): Schedule {
  switch (event.type) {
    case "requested":
      return request(schedule, event.at);
    case "called":
      return call(schedule, event.at);
    case "needed-by": {
      // A check that is under way sets the next one itself.
      if (!schedule.checkHours || schedule.state === "idle" || schedule.state === "running") return schedule;
      return event.at < schedule.dueAt ? { ...schedule, dueAt: event.at } : schedule;
    }
    case "plan-changed":
      return changePlan(schedule, event.at, event.checkHours);
    case "claimed":
      return { ...schedule, ...event.claim };
    default:
      return schedule.state === "running" ? finish(schedule, event) : schedule;
  }
}
