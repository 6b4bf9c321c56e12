import { formatDay } from "@watchpost/format/dates";
import { formatCount, formatNumber } from "@watchpost/format/numbers";
import { formatUptime } from "@watchpost/format/uptime";
import type { Needs } from "../accounts/needs.ts";
import { ProblemError } from "../http/problems.ts";
import { takeTurns } from "../http/take-turns.ts";
import type { StoredClient } from "../workspaces/client-store.ts";
import type { BrandingStore } from "./branding-store.ts";
import { describeFixed, describeOpen, describeOutages, findEventIn, isStanding } from "./describe-events.ts";
import { describeSite, nameSite } from "./describe-site.ts";
import { gatherSites, type GatherNeeds, type ReportedSite } from "./gather-sites.ts";
import type { Period } from "./months.ts";
import type { ReportDocument, ReportItem } from "./report-document.ts";

const MOST_ITEMS = 60;
const WHOLE_ENOUGH_PERCENT = 95;
const BUSY = new ProblemError(503, "overloaded", "We are writing other reports just now. Try again in 10 seconds.", 10);
const inTurn = takeTurns({ atOnce: 2, mostWaiting: 16, busy: BUSY });

export type WriteNeeds = GatherNeeds & Needs<"settings" | "workspaces"> & { brandings: BrandingStore };

function listNames(sites: ReportedSite[]): string {
  return sites.length > 3
    ? formatCount(sites.length, "site")
    : new Intl.ListFormat("en-GB").format(sites.map(nameSite));
}

/** The worst that is true today. It gives the all-clear only for what was looked at. */
function writeHeadline(sites: ReportedSite[]): ReportDocument["headline"] {
  const standing = sites.flatMap(({ findings }) => findings.filter(isStanding));
  const brokenInto = sites.filter(({ findings }) => findings.some((one) => one.isBreakIn && isStanding(one)));
  const changed = sites.filter(({ asset }) => asset.summary.trouble);
  const down = sites.filter(({ asset }) => asset.summary.down);
  const unread = sites.filter(({ report }) => !report || report.unread);
  const serious = standing.filter(({ severity }) => severity === "critical" || severity === "high").length;

  if (brokenInto.length > 0)
    return {
      tone: "bad",
      text: "There are signs of a break-in",
      detail: `They are on ${listNames(brokenInto)}, and need dealing with now.`,
    };
  if (down.length > 0)
    return {
      tone: "bad",
      text: "Not everything is up",
      detail: `At our last check, we could not open ${listNames(down)}.`,
    };
  if (changed[0])
    return {
      tone: "bad",
      text: "A home page is not as it was",
      detail: `This is on ${listNames(changed)}. ${changed[0].asset.summary.trouble?.summary}`,
    };
  if (serious > 0)
    return {
      tone: "bad",
      text: `${formatCount(serious, "serious finding")} to deal with`,
      detail: "They come first in the list below, each with why it matters.",
    };
  if (unread.length > 0)
    return {
      tone: "caution",
      text: "Not everything could be checked",
      detail: `We could not read ${listNames(unread)}.`,
    };
  if (standing.length > 0)
    return {
      tone: "caution",
      text: "We found nothing serious",
      detail: `${formatCount(standing.length, "smaller finding")} would make things safer once fixed.`,
    };
  return {
    tone: "good",
    text: "Our checks found nothing to fix",
    detail: "Each site's line below says how deeply it was checked.",
  };
}

/** A figure that rests on a part of the period says so, or an hour's 100% would pass for a month's. */
function addUpUptime(sites: ReportedSite[]): { percent: number | null; label: string } {
  const tallies = sites.flatMap(({ uptime }) => uptime?.tally ?? []);
  const upMs = tallies.reduce((sum, tally) => sum + tally.upMs, 0);
  const measuredMs = tallies.reduce((sum, tally) => sum + tally.downMs, upMs);
  if (measuredMs === 0) return { percent: null, label: "Uptime" };
  const share = Math.floor((100 * measuredMs) / tallies.reduce((sum, tally) => sum + tally.unknownMs, measuredMs));
  const label = share >= WHOLE_ENOUGH_PERCENT ? "Uptime" : `Uptime, measured for ${share || "under 1"}% of the time`;
  return { percent: (100 * upMs) / measuredMs, label };
}

function toSection(heading: string, items: ReportItem[], ifNone: string): ReportDocument["sections"][number] {
  const lead =
    items.length === 0
      ? ifNone
      : items.length > MOST_ITEMS
        ? `These are the first ${MOST_ITEMS} of ${formatNumber(items.length)}.`
        : "";
  return { heading, lead, items: items.slice(0, MOST_ITEMS) };
}

/** Uptime and what was found and fixed are the period's. Grades and what is open are today's, which is what a reader can act on. */
async function composeReport(
  deps: WriteNeeds,
  client: StoredClient,
  period: Period,
  note: string,
): Promise<ReportDocument> {
  const now = new Date();
  const { sites, others } = await gatherSites(deps, client, period);
  const workspace = (await deps.workspaces.find(client.workspaceId)) ?? { _id: client.workspaceId, name: "" };
  const findings = sites.flatMap((site) => site.findings);
  const found = findings.filter((one) => one.state !== "moot" && findEventIn(one, ["confirmed", "reopened"], period));
  const fixed = findings.filter((one) => findEventIn(one, ["fixed"], period));
  const uptime = addUpUptime(sites);
  const today = formatDay(now);
  const method = [
    `${deps.settings.productName} made these checks from outside, and nobody can edit their results.`,
    `Grades and open findings are as they stood on ${today}. Uptime is a share of the time that was measured, apart from planned maintenance.`,
    "A finding counts as fixed once two scans in a row pass. Monitoring blocks no attack, and a good grade does not prove that a site is safe.",
    others > 0 && `This leaves out ${formatCount(others, "asset")} that we were not watching.`,
  ];
  return {
    branding: await deps.brandings.read(workspace),
    client: client.name,
    title: `Security report for ${period.name}`,
    period: `${formatDay(period.from)} to ${formatDay(period.isOver ? new Date(period.to.getTime() - 1) : period.to)}`,
    headline: writeHeadline(sites),
    figures: [
      { value: formatUptime(uptime.percent), label: uptime.label },
      { value: formatNumber(found.length), label: "Found" },
      { value: formatNumber(fixed.length), label: "Fixed" },
      { value: formatNumber(findings.filter(isStanding).length), label: "Still open" },
    ],
    note,
    sites: sites.map((site) => describeSite(site, period, now)),
    sections: [
      toSection(`Open on ${today}, and why it matters`, describeOpen(sites), "No finding is open."),
      toSection("Found and fixed", describeFixed(sites, period), "No finding was fixed in this period."),
      toSection(
        "Outages",
        describeOutages(sites),
        uptime.percent === null
          ? "Uptime was not measured in this period."
          : "We saw no outage in the time that we measured.",
      ),
    ],
    method: method.filter(Boolean).join(" "),
  };
}

/** A large client's sites take tens of megabytes to read, so reports are written a few at a time. */
export function writeReport(...asked: Parameters<typeof composeReport>): Promise<ReportDocument> {
  return inTurn(() => composeReport(...asked));
}
