import type { ReactElement } from "react";
import styles from "./progress-bar.module.css";

export function ProgressBar({ label, percent }: { label: string; percent: number }): ReactElement {
  return (
    <div className={styles.bar}>
      <progress aria-label={label} max={100} value={percent} />
      <span aria-hidden="true">{percent}%</span>
    </div>
  );
}
