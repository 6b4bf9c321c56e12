import type { Depth } from "@watchpost/contracts/depth";
import { isCovered } from "@watchpost/contracts/question";
import type { Target } from "@watchpost/contracts/target/target";
import { parseDomain } from "@watchpost/engine/web/domains";
import { planScan } from "@watchpost/engine/website/depth-options";
import type { FastifyRequest } from "fastify";
import type { Account } from "../accounts/account.ts";
import type { Needs } from "../accounts/needs.ts";
import { ProblemError } from "../http/problems.ts";
import type { ProofStore } from "../proofs/proof-store.ts";
import type { BrowserStatus } from "./browser-status.ts";
import { describeFullQueue } from "./require-room.ts";
import { DEEP_SCAN_JOB } from "./scan-job.ts";
import type { ScanRequest } from "./scan-store.ts";

export const NO_BROWSER = new ProblemError(
  503,
  "no-browser",
  "This service has no browser running, so it can do only quick scans just now.",
);
const SIGN_IN_FIRST = new ProblemError(401, "signed-out", "Sign in to scan a whole site. An account is free.");

export type DepthDependencies = Needs<"settings" | "jobs" | "throttles"> & {
  proofs: ProofStore;
  browserStatus: BrowserStatus;
};

/** Every host that a scan is told to visit. Throws a RefusedError for an owner's address that is not on the site. */
function listHosts({ subject, ...options }: ScanRequest, mostPages: number): string[] {
  const target = new URL(subject.target);
  const { named, basketLink } = planScan(target, options, mostPages);
  return [target, ...named, basketLink].flatMap((url) => url?.hostname ?? []);
}

/** Gives the hosts that the user has proven, or refuses an owner's scan that would go beyond them. */
export async function requireProof(
  { proofs, settings }: Pick<DepthDependencies, "proofs" | "settings">,
  userId: string,
  scan: ScanRequest,
): Promise<string[]> {
  const provenHosts = await proofs.listLiveHosts([userId]);
  const unproven = listHosts(scan, settings.engine.limits.pages).find((host) => !isCovered(host, provenHosts));
  if (!unproven) return provenHosts;
  throw new ProblemError(403, "proof-needed", `An owner's scan needs your proof that you control ${unproven}.`);
}

/** A new subdomain is no new site. Its owners are counted apart, so that strangers cannot use up their scans. */
function siteLimitKey({ target }: Target, depth: Depth, provenHosts: string[]): string {
  const { hostname } = new URL(target);
  const proven = provenHosts.find((host) => isCovered(hostname, [host]));
  return `${depth} ${proven ?? parseDomain(hostname)?.name ?? hostname}`;
}

/** Refuses a depth that this caller may not have, and counts a deeper scan against its limits. */
export async function admitDepth(
  deps: DepthDependencies,
  request: FastifyRequest,
  account: Account | undefined,
  scan: ScanRequest,
): Promise<void> {
  const { settings, jobs, throttles, browserStatus } = deps;
  const { subject, depth = "quick", pages, basketLink } = scan;
  if (depth !== "owner" && (pages?.length || basketLink !== undefined))
    throw new ProblemError(422, "invalid-depth", "Named pages and a basket link are only for an owner's scan.");
  if (depth === "quick") return;
  if (subject.kind !== "website") throw new ProblemError(422, "invalid-depth", "Only a website has a deeper scan.");
  if (!account) throw SIGN_IN_FIRST;

  const provenHosts = depth === "owner" ? await requireProof(deps, account.user.id, scan) : [];
  if (!(await browserStatus.read())) throw NO_BROWSER;
  const most = settings.operations.queuedDeepScans;
  const { waiting, since } = await jobs.backlog(DEEP_SCAN_JOB.name, most);
  if (waiting >= most) throw describeFullQueue(since);
  await throttles.deepScanByAccount(request, account.user.id);
  await throttles.deepScanOfSite(request, siteLimitKey(subject, depth, provenHosts));
}
