import { useHost } from "@watchpost/host";
import { WithSite } from "@watchpost/ui/with-site";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router-dom";
import { LEGAL_SCREENS } from "../legal/legal-screens.ts";
import styles from "./footer.module.css";

export function Footer({ links }: { links: ReactNode }): ReactElement {
  const { productName } = useHost().site;
  return (
    <footer className={styles.footer}>
      <div>
        <p>
          <b>{productName}</b> reports what it saw, and says what it could not check.{" "}
          <WithSite>{({ company }) => company && `Powered by ${company}.`}</WithSite>
        </p>
        <nav aria-label="Footer">
          {links}
          {LEGAL_SCREENS.map(({ path, title }) => (
            <Link key={path} to={path}>
              {title}
            </Link>
          ))}
        </nav>
      </div>
    </footer>
  );
}
