import type { Depth } from "@watchpost/contracts/depth";
import type { Report } from "@watchpost/contracts/report";
import type { ScannedPage } from "@watchpost/contracts/scanned-page";
import { MOST_SCANNED_SCRIPTS, type ScannedScript } from "@watchpost/contracts/site-contents";
import { toId, toSiteName } from "./inventory.ts";

export type ScannedSite = Pick<
  Report,
  "target" | "startedAt" | "depth" | "pulse" | "pages" | "scripts" | "homePage" | "sentAway" | "checks"
>;

export type SeenScript = ScannedScript & { id: string };
export type ReadPage = ScannedPage & { scripts: SeenScript[] };

/** A report, arranged for comparing. */
export interface ScanContents {
  at: string;
  depth: Depth;
  ownSite: string;
  /** Without error pages, whose scripts say nothing of the real page's. */
  pages: ReadPage[];
  scripts: Map<string, SeenScript>;
  isCutShort: boolean;
}

export function readScanContents(report: ScannedSite): ScanContents {
  const scripts = (report.scripts ?? []).map((script) => ({ ...script, id: toId(script.name) }));
  const pages = (report.pages ?? []).map((page, at) => ({
    ...page,
    scripts: scripts.filter((script) => script.pages.includes(at)),
  }));
  // Pages whose addresses differ only in a hidden query cannot be told apart in the next scan.
  const distinct = pages.filter(({ url }, at) => pages.findIndex((other) => other.url === url) === at);
  return {
    at: report.startedAt,
    depth: report.depth ?? "quick",
    ownSite: toSiteName(report.homePage?.host ?? new URL(report.target).hostname),
    pages: distinct.filter(({ status }) => status < 300),
    scripts: new Map(scripts.map((script) => [script.name, script])),
    isCutShort: scripts.length >= MOST_SCANNED_SCRIPTS,
  };
}
