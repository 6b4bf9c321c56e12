import type { CheckResult } from "@watchpost/contracts/report";
import { Moment } from "@watchpost/ui/moment";
import type { ReactElement } from "react";
import styles from "./evidence-list.module.css";

export function EvidenceList({ row: { evidence, source, checkedAt } }: { row: CheckResult }): ReactElement {
  return (
    <>
      {evidence.length > 0 && (
        <dl className={styles.evidence}>
          {evidence.map(({ label, value, href }, at) => (
            <div key={at}>
              <dt>{label}</dt>
              <dd>
                {href ? (
                  <a href={href} target="_blank" rel="noreferrer">
                    {value}
                  </a>
                ) : (
                  value
                )}
              </dd>
            </div>
          ))}
        </dl>
      )}
      <p className={styles.source}>
        Source: {source}. As of <Moment at={checkedAt} />.
      </p>
    </>
  );
}
