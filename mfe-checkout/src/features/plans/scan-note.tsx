import { useQuery } from "@tanstack/react-query";
import { getScan } from "@watchpost/contracts/api/operations/scan-report";
import { shownTarget } from "@watchpost/contracts/target/target";
import { outlineReport } from "@watchpost/format/report-outline";
import { GradeMark } from "@watchpost/report/grade-mark";
import { apiQuery } from "@watchpost/ui/api-query";
import { LinkRow, LinkRows } from "@watchpost/ui/link-rows";
import type { ReactElement } from "react";

/** The report that led here, as the server has it. A count in the address is never shown. */
export function ScanNote({ id, targets }: { id: string; targets: string[] }): ReactElement | null {
  const { data: scan } = useQuery(apiQuery(getScan, { params: { id } }));
  if (!scan?.report || !targets.includes(scan.written ?? shownTarget(scan))) return null;
  const { headline, coverage } = outlineReport(scan.report);
  return (
    <LinkRows>
      <LinkRow to={`/report/${scan.id}`} mark={<GradeMark grade={scan.report.grade} />} title={headline}>
        {shownTarget(scan)} · {coverage} · Back to Scan Results
      </LinkRow>
    </LinkRows>
  );
}
