import type { ReactElement, ReactNode } from "react";
import styles from "./items.module.css";
import { Cluster } from "./layout.tsx";

export function Items({ children }: { children: ReactNode }): ReactElement {
  return <ul className={styles.items}>{children}</ul>;
}

interface ItemProps {
  title: ReactNode;
  about: ReactNode;
  /** Stands before the words. */
  mark?: ReactNode;
  /** Stands below them. */
  details?: ReactNode;
  /** For a long list. */
  isCompact?: boolean;
  children?: ReactNode;
}

/** One thing in an account, with what can be done to it. */
export function Item({ title, about, mark, details, isCompact, children }: ItemProps): ReactElement {
  return (
    <li className={styles.item} data-compact={isCompact || undefined} data-detailed={details ? true : undefined}>
      {mark}
      <div className={styles.words}>
        <b>{title}</b>
        <span>{about}</span>
        {details}
      </div>
      <Cluster>{children}</Cluster>
    </li>
  );
}
