import type { Composition } from "@watchpost/contracts/composition";
import { PREVIEW_PATH } from "@watchpost/contracts/page-names";
import type { ReactElement, ReactNode } from "react";
import styles from "./header.module.css";

export function InboxLink({ url }: { url: string }): ReactElement {
  return (
    <a href={url} target="_blank" rel="noreferrer">
      Open its inbox and texts
    </a>
  );
}

export function DemoNotice({ children }: { children: ReactNode }): ReactElement {
  return (
    <p className={styles.notice}>
      <b>This is a demo.</b> It scans samples on this computer, and its providers are stand-ins. {children}
    </p>
  );
}

export function PreviewNotice({ name, version }: NonNullable<Composition["preview"]>): ReactElement {
  return (
    <p className={styles.notice}>
      <b>This is a preview</b> of {name} {version}, with the live site's data.{" "}
      <a href={PREVIEW_PATH}>Leave the preview</a>
    </p>
  );
}
