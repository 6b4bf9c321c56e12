import { encodeQuery } from "@watchpost/contracts/api/client";
import type { DoneScan } from "@watchpost/contracts/scan";
import { KINDS } from "@watchpost/contracts/target/kinds";
import { shownTarget } from "@watchpost/contracts/target/target";
import { ButtonLink } from "@watchpost/ui/button";
import type { ReactElement } from "react";
import { REPORT_WORDS } from "./report-words.ts";

export function formatTarget(scan: DoneScan): string {
  return scan.written ?? shownTarget(scan);
}

/** Leads to the plans or, where a plan already covers the target, to `fixesPath`. */
export function PlanLink({ scan, fixesPath }: { scan: DoneScan; fixesPath?: string | undefined }): ReactElement | null {
  const { pages, parameter } = KINDS[scan.kind];
  const hasFindings = scan.report.checks.some(
    ({ status, runByProvider }) => !runByProvider && (status === "fail" || status === "warn"),
  );
  const { unread } = scan.report;
  // A page that was not read is no clean result, and its home page is the better thing to monitor.
  if (unread?.homePage || (fixesPath && !hasFindings)) return null;
  const cleanWords = unread ? "Monitor this site" : "Keep it monitored";
  const to = fixesPath ?? pages.plans + encodeQuery({ [parameter]: formatTarget(scan), scan: scan.id });
  return (
    <ButtonLink to={to} variant="primary" size="small" icon="shield">
      {hasFindings ? REPORT_WORDS[scan.kind].fix : cleanWords}
    </ButtonLink>
  );
}
