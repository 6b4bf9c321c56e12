import type { CheckResult, Status } from "@watchpost/contracts/report";
import { STATUS_WORDS } from "@watchpost/contracts/report-outline";
import { Disclosure } from "@watchpost/ui/disclosure";
import { Icon } from "@watchpost/ui/icon";
import { toneClass } from "@watchpost/ui/tone";
import type { ReactElement } from "react";
import { EvidenceList } from "./evidence-list.tsx";
import styles from "./row-group.module.css";
import { STATUS_LOOKS } from "./status-badge.tsx";

/** The rows of one status that needs no action, folded away. */
export function RowGroup({ status, rows }: { status: Status; rows: CheckResult[] }): ReactElement | null {
  if (rows.length === 0) return null;
  const { tone, icon } = STATUS_LOOKS[status];
  const heading = (
    <>
      <span className={`${styles.mark} ${toneClass(tone)}`}>
        <Icon name={icon} />
      </span>
      {STATUS_WORDS[status]} ({rows.length})
    </>
  );
  return (
    <Disclosure look="card" summary={heading}>
      {rows.map((row) => (
        <Disclosure
          key={row.id}
          look="row"
          summary={
            <span className={styles.row}>
              {row.title} <span>{row.summary}</span>
            </span>
          }
        >
          <EvidenceList row={row} />
        </Disclosure>
      ))}
    </Disclosure>
  );
}
