import type { Asset } from "@watchpost/contracts/asset";
import { countOf } from "@watchpost/contracts/report-outline";
import { AssetBadge } from "@watchpost/report/asset-badge";
import { GradeMark } from "@watchpost/report/grade-mark";
import { Item, Items } from "@watchpost/ui/items";
import { Moment } from "@watchpost/ui/moment";
import { Badge } from "@watchpost/ui/tone";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router-dom";
import styles from "./asset-rows.module.css";

function standingOf({ isChecking, lastCheckAt, failure, open }: Asset): ReactNode {
  if (isChecking) return "Scanning…";
  if (failure) return `The last check could not run. ${failure}`;
  if (!lastCheckAt) return "Not scanned yet";
  return (
    <>
      {open.length > 0 ? countOf(open.length, "open finding") : "No open findings"} · <Moment at={lastCheckAt} />
    </>
  );
}

function OpenFindings({ open }: Pick<Asset, "open">): ReactElement {
  return (
    <ul className={styles.findings}>
      {open.map(({ checkId, title, status, severity }) => (
        <li key={checkId}>
          {title}{" "}
          <small>
            {status === "fail" ? "failed" : "warning"}, {severity}
          </small>
        </li>
      ))}
    </ul>
  );
}

interface AssetRowsProps {
  assets: Asset[];
  linkOf?: (asset: Asset) => string;
  actionOf?: (asset: Asset) => ReactNode;
  /** Also names each open finding. */
  isDetailed?: boolean;
}

export function AssetRows({ assets, linkOf, actionOf, isDetailed }: AssetRowsProps): ReactElement {
  return (
    <Items>
      {assets.map((asset) => (
        <Item
          key={asset.id}
          isCompact
          mark={<GradeMark grade={asset.grade} />}
          title={linkOf ? <Link to={linkOf(asset)}>{asset.target}</Link> : asset.target}
          about={
            <>
              {linkOf && asset.label && `${asset.label} · `}
              {standingOf(asset)}
            </>
          }
          details={isDetailed && asset.open.length > 0 && <OpenFindings open={asset.open} />}
        >
          {asset.down && (
            <Badge tone="bad" icon="fail">
              Not answering
            </Badge>
          )}
          <AssetBadge asset={asset} />
          {actionOf?.(asset)}
        </Item>
      ))}
    </Items>
  );
}
