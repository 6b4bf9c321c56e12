import type { Scan } from "@watchpost/contracts/scan";
import { useHost } from "@watchpost/host";
import { ReportView } from "@watchpost/report/report-view";
import { Button } from "@watchpost/ui/button";
import { useCopy } from "@watchpost/ui/copy";
import { Moment } from "@watchpost/ui/moment";
import { Notice } from "@watchpost/ui/tone";
import type { ReactElement } from "react";
import { useStartScan } from "../../scanning/use-start-scan.ts";

type DoneScan = Extract<Scan, { state: "done" }>;

function download({ report }: DoneScan): void {
  const name = (URL.canParse(report.target) ? new URL(report.target).host : report.target).replace(/[^\w.-]/g, "-");
  const href = URL.createObjectURL(new Blob([JSON.stringify(report, null, 2)], { type: "application/json" }));
  Object.assign(document.createElement("a"), {
    href,
    download: `report-${name}-${report.finishedAt.slice(0, 10)}.json`,
  }).click();
  // Safari reads the file after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function FinishedReport({ scan }: { scan: DoneScan }): ReactElement {
  const { toast } = useHost();
  const copy = useCopy();
  const again = useStartScan();
  const scanAgain = (): void =>
    again.mutate(
      { kind: scan.kind, target: scan.target },
      { onError: ({ message }) => toast({ tone: "error", title: "Could not scan again", description: message }) },
    );

  const actions = (
    <>
      <Button variant="primary" size="small" icon="again" busy={again.isPending} onClick={scanAgain}>
        Scan again
      </Button>
      <Button size="small" icon="link" onClick={() => copy(`${location.origin}/report/${scan.id}`, "Link copied")}>
        Copy link
      </Button>
      <Button size="small" icon="print" onClick={() => print()}>
        Print
      </Button>
      <Button size="small" icon="download" onClick={() => download(scan)}>
        Download JSON
      </Button>
    </>
  );
  return (
    <ReportView report={scan.report} actions={actions}>
      <Notice tone="neutral" icon="info">
        This is a snapshot from <Moment at={scan.report.finishedAt} />. Anyone with its link can read it until it
        expires on <Moment at={scan.expiresAt} />.
      </Notice>
    </ReportView>
  );
}
