import { useHost } from "@watchpost/host";
import { Icon } from "@watchpost/ui/icon";
import type { ReactElement, ReactNode } from "react";
import { Link, NavLink } from "react-router-dom";
import styles from "./header.module.css";

interface HeaderProps {
  /** These three depend on the deployment or the browser. */
  notices: ReactNode;
  links: ReactNode;
  theme: ReactNode;
}

export function Header({ notices, links, theme }: HeaderProps): ReactElement {
  const { site, viewer, hasRoute } = useHost();
  const own = viewer
    ? [
        { path: "/dashboard", label: "Dashboard" },
        { path: "/account", label: "Account" },
      ]
    : [{ path: "/sign-in", label: "Sign in" }];
  return (
    <header className={styles.header}>
      <a href="#main" className={styles.skip}>
        Skip to content
      </a>
      {notices}
      <div className={styles.bar}>
        <Link to="/" className={styles.brand}>
          <span>
            <Icon name="shield" />
          </span>
          {site.productName}
        </Link>
        <nav aria-label="Main" className={styles.links}>
          {links}
          {own
            .filter(({ path }) => hasRoute(path))
            .map(({ path, label }) => (
              <NavLink key={path} to={path}>
                {label}
              </NavLink>
            ))}
        </nav>
        {theme}
      </div>
    </header>
  );
}
