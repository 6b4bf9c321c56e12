import type { ReactElement } from "react";
import styles from "./progress-bar.module.css";

/** The bar alone, for where its figure is shown in other words. */
export function Track({ label, value, max }: { label: string; value: number; max: number }): ReactElement {
  return <progress className={styles.track} aria-label={label} max={max} value={value} />;
}

export function ProgressBar({ label, percent }: { label: string; percent: number }): ReactElement {
  return (
    <div className={styles.bar}>
      <Track label={label} max={100} value={percent} />
      <span aria-hidden="true">{percent}%</span>
    </div>
  );
}
