import type { NavigationLink } from "@watchpost/contracts/composition";
import { useHost } from "@watchpost/host";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { LEGAL_SCREENS } from "../legal/legal-screens.ts";
import styles from "./footer.module.css";

export function Footer({ links }: { links: NavigationLink[] }): ReactElement {
  const { productName, company } = useHost().site;
  const all = [...links, ...LEGAL_SCREENS.map(({ path, title }) => ({ path, label: title }))];
  return (
    <footer className={styles.footer}>
      <div>
        <p>
          <b>{productName}</b> reports what it saw, and says what it could not check.{" "}
          {company && `Powered by ${company}.`}
        </p>
        <nav aria-label="Footer">
          {all.map(({ path, label }) => (
            <Link key={path} to={path}>
              {label}
            </Link>
          ))}
        </nav>
      </div>
    </footer>
  );
}
