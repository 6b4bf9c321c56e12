import type { Scan } from "@watchpost/contracts/scan";
import { Card, PageHeading } from "@watchpost/ui/layout";
import { Notice } from "@watchpost/ui/tone";
import type { ReactElement } from "react";
import { WEBSITE_SCANNER } from "../../scanning/scanners.ts";
import { TargetForm } from "../../scanning/target-form.tsx";
import { useStartScan } from "../../scanning/use-start-scan.ts";

export function FailedScan({ scan }: { scan: Extract<Scan, { state: "failed" }> }): ReactElement {
  const start = useStartScan();
  return (
    <>
      <PageHeading title="The scan did not finish" />
      <Notice tone="bad" icon="fail">
        {scan.error.message}
      </Notice>
      <Card>
        <TargetForm
          field={WEBSITE_SCANNER.field}
          initial={scan.target}
          request={start}
          onStart={(target) => start.mutate({ kind: scan.kind, target })}
        />
      </Card>
    </>
  );
}
