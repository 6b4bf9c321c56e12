import type { Finding } from "@watchpost/contracts/report";
import type { DoneScan } from "@watchpost/contracts/scan";
import { KINDS } from "@watchpost/contracts/target/kinds";
import { useHost } from "@watchpost/host";
import { ReportView } from "@watchpost/report/report-view";
import { ActionButton } from "@watchpost/ui/action-button";
import { Button } from "@watchpost/ui/button";
import { useCopy } from "@watchpost/ui/copy";
import { downloadJson } from "@watchpost/ui/download";
import { Moment } from "@watchpost/ui/moment";
import { Notice } from "@watchpost/ui/tone";
import { lazy, Suspense, type ReactElement } from "react";
import { useStartScan } from "../../scanning/use-start-scan.ts";
import { DeeperScan } from "./deeper-scan.tsx";
import { OwnerQuestions } from "./owner-questions.tsx";
import { PagePicture } from "./page-picture.tsx";
import { PlanLink } from "./plan-link.tsx";
import { ProofCard } from "./proof-card.tsx";
import { useRepeatRequest } from "./use-repeat-request.ts";

// A visitor has no assets, and building their schemas would hold a slow phone up.
const MemberPlanLink = lazy(async () => ({ default: (await import("./covered-asset.tsx")).MemberPlanLink }));
const MonitoredNote = lazy(async () => ({ default: (await import("./covered-asset.tsx")).MonitoredNote }));

function download({ report }: DoneScan): void {
  const name = (URL.canParse(report.target) ? new URL(report.target).host : report.target).replace(/[^\w.-]/g, "-");
  downloadJson(`report-${name}-${report.finishedAt.slice(0, 10)}.json`, report);
}

function describeReaders({ kind, depth }: DoneScan): string {
  if (depth === "owner") return "Only members of your workspace can read it";
  if (!KINDS[kind].isPersonal) return "Anyone with its link can read it";
  return "Anyone with its link can read its public rows, though no answers or private rows,";
}

export function FinishedReport({ scan }: { scan: DoneScan }): ReactElement {
  const { viewer } = useHost();
  const copy = useCopy();
  const { mutateAsync: startScan } = useStartScan();
  const again = useRepeatRequest(scan);
  const homePage = scan.report.unread?.homePage;

  const renderPicture = (finding: Finding): ReactElement => <PagePicture scan={scan} finding={finding} />;
  const planLink = <PlanLink scan={scan} />;
  const actions = (
    <>
      {homePage && (
        <ActionButton variant="primary" icon="globe" action={() => startScan({ kind: "website", target: homePage })}>
          Scan the home page
        </ActionButton>
      )}
      <Suspense fallback={planLink}>{viewer ? <MemberPlanLink scan={scan} /> : planLink}</Suspense>
      <ActionButton icon="again" action={() => startScan(again)}>
        Scan again
      </ActionButton>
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
    <ReportView
      report={scan.report}
      actions={actions}
      nextStep={scan.kind === "website" && <DeeperScan scan={scan} />}
      findingPicture={renderPicture}
      questions={scan.standing?.canAnswer && <OwnerQuestions scan={scan} />}
    >
      <Notice tone="neutral" icon="info">
        This is a snapshot from <Moment at={scan.report.finishedAt} />. Monitoring tells you when it changes.{" "}
        {describeReaders(scan)} until it expires on <Moment at={scan.expiresAt} />.
      </Notice>
      <Suspense>{viewer && <MonitoredNote scan={scan} />}</Suspense>
      {KINDS[scan.kind].isPersonal && <ProofCard scan={scan} />}
    </ReportView>
  );
}
