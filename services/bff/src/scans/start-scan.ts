import type { createScan } from "@watchpost/contracts/api/operations/scans";
import { KINDS } from "@watchpost/contracts/target/kinds";
import type { FastifyReply } from "fastify";
import type { output } from "zod";
import type { Needs } from "../accounts/needs.ts";
import { toPersonId, toTargetKey } from "../accounts/person-id.ts";
import { keepVisitor } from "../http/visitor.ts";
import type { PersonalParts } from "../personal/personal-feature.ts";
import { requireRole } from "../workspaces/roles.ts";
import { admitDepth, type DepthDependencies } from "./admit-depth.ts";
import { readTarget, targetLimitKey, type TargetDependencies } from "./admit-target.ts";
import { enqueuePersonalScan } from "./personal-job.ts";
import { DEEP_SCAN_JOB, SCAN_JOB } from "./scan-job.ts";
import type { ScanStore, Starter, StoredScan } from "./scan-store.ts";

export type StartDependencies = Needs<"jobs" | "sessions" | "throttles"> &
  TargetDependencies &
  DepthDependencies &
  PersonalParts & { scans: ScanStore };

/** A starter who has proven the target, or answered about it before, gets their own rows again without asking. */
async function carryOver(deps: StartDependencies, scan: StoredScan, starter: Starter): Promise<void> {
  if (!KINDS[scan.subject.kind].isPersonal) return;
  const personId = toPersonId(starter);
  const { owner } = await deps.ownerships.read(personId, scan.subject);
  if ("visitor" in starter) await deps.answers.keep(personId, toTargetKey(scan.subject), scan.expiresAt);
  if (owner.provenAt || owner.answers.size > 0) await enqueuePersonalScan(deps, scan, personId);
}

/** Admits a scan, stores it and queues it. Gives its id. */
export async function startScan(
  deps: StartDependencies,
  reply: FastifyReply,
  body: output<typeof createScan.body>,
): Promise<string> {
  const { engine, jobs, sessions, throttles, scans } = deps;
  const { request } = reply;
  const account = await sessions.find(request, reply);
  if (account) {
    requireRole(account, "scan");
    await throttles.scanByAccount(request, account.user.id);
  }
  const { kind, target, depth, pages, basketLink } = body;
  const subject = readTarget(deps, kind, target);
  const admission = await engine.admit(subject);
  const asked = { subject, admission, depth: depth === "quick" ? undefined : depth, pages, basketLink };
  await admitDepth(deps, request, account, asked);
  // An account has its own count for a target, so strangers can neither use it up nor see it being used.
  await throttles.scanOfTarget(request, [account?.user.id, targetLimitKey(subject)].filter(Boolean).join(" "));

  const starter: Starter = account
    ? { userId: account.user.id, workspaceId: account.workspace._id }
    : { visitor: keepVisitor(request, reply) };
  const scan = await scans.create(asked, starter);
  await carryOver(deps, scan, starter);
  await jobs.add(scan.depth ? DEEP_SCAN_JOB : SCAN_JOB, { scanId: scan._id, reqId: request.id });
  return scan._id;
}
