import { useQuery } from "@tanstack/react-query";
import { getAsset, listAssets } from "@watchpost/contracts/api/operations/assets";
import { assetPagePath, type Asset } from "@watchpost/contracts/asset";
import type { DoneScan } from "@watchpost/contracts/scan";
import { formatLocalTime } from "@watchpost/format/dates";
import { AssetBadge } from "@watchpost/report/asset-badge";
import { apiQuery } from "@watchpost/ui/api-query";
import { ButtonLink } from "@watchpost/ui/button";
import { Card, Cluster, Muted } from "@watchpost/ui/layout";
import type { ReactElement } from "react";
import { formatTarget, PlanLink } from "./plan-link.tsx";

/** This target among the reader's own assets, if a plan covers it. It is asked for apart, so a report is the same for everyone. */
function useCoveredAsset(scan: DoneScan): Asset | undefined {
  const query = { kind: scan.kind, target: formatTarget(scan) };
  const { data } = useQuery(apiQuery(listAssets, { query }));
  return data?.assets.find(({ state }) => state === "monitored" || state === "covered");
}

export function MemberPlanLink({ scan }: { scan: DoneScan }): ReactElement {
  const covered = useCoveredAsset(scan);
  return <PlanLink scan={scan} fixesPath={covered && assetPagePath(covered, "fixing")} />;
}

export function MonitoredNote({ scan }: { scan: DoneScan }): ReactElement | null {
  const asset = useCoveredAsset(scan);
  const { data } = useQuery({ ...apiQuery(getAsset, { params: { id: asset?.id ?? "" } }), enabled: Boolean(asset) });
  const certificateId = data?.certificates.find(({ state }) => state === "valid")?.id;
  if (!asset) return null;
  return (
    <Card>
      <Cluster>
        <AssetBadge asset={asset} />
        <Muted>
          {asset.lastCheckAt && `Last check ${formatLocalTime(asset.lastCheckAt)}. `}
          {asset.nextCheckAt && `Next check ${formatLocalTime(asset.nextCheckAt)}.`}
        </Muted>
      </Cluster>
      <Cluster>
        <ButtonLink to={assetPagePath(asset)} size="small">
          {certificateId ? "History and settings" : "History and certificate"}
        </ButtonLink>
        {certificateId && (
          <ButtonLink to={`/verify/${certificateId}`} size="small">
            View Certificate
          </ButtonLink>
        )}
      </Cluster>
    </Card>
  );
}
