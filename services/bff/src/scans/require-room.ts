import type { FastifyReply } from "fastify";
import type { Needs } from "../accounts/needs.ts";
import { ProblemError } from "../http/problems.ts";
import { SCAN_JOB } from "./scan-job.ts";

const LEAST_SECONDS = 5;
const MOST_SECONDS = 120;
/** The queue goes on taking scans from accounts until it is this many times as long. */
const ROOM_FOR_ACCOUNTS = 2;

/** The first in the queue has waited about as long as the queue takes to clear. */
export function describeFullQueue(firstDueAt: Date | undefined): ProblemError {
  const waited = Math.ceil((Date.now() - (firstDueAt?.getTime() ?? Date.now())) / 1000);
  const seconds = Math.min(MOST_SECONDS, Math.max(LEAST_SECONDS, waited));
  return new ProblemError(503, "overloaded", `We are too busy just now. Try again in ${seconds} seconds.`, seconds);
}

/** A scan that would wait for minutes is better refused. Anonymous ones go first, and monitoring has a queue of its own. */
export async function requireRoom(
  { jobs, settings, sessions }: Needs<"jobs" | "settings" | "sessions">,
  reply: FastifyReply,
): Promise<void> {
  const forVisitors = settings.operations.queuedScans;
  const forAccounts = ROOM_FOR_ACCOUNTS * forVisitors;
  const { waiting, since } = await jobs.backlog(SCAN_JOB.name, forAccounts);
  if (waiting < forVisitors) return;
  if (waiting >= forAccounts || !(await sessions.find(reply.request, reply))) throw describeFullQueue(since);
}
