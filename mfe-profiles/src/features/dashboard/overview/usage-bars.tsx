import type { Usage } from "@watchpost/contracts/asset";
import { PLANS_PAGES } from "@watchpost/contracts/plan";
import { Track } from "@watchpost/ui/progress-bar";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import styles from "./overview.module.css";

export const KIND_NAMES = { website: "Websites", email: "Emails", phone: "Phone numbers", social: "Social media" };

export function UsageBars({ usage }: { usage: Usage[] }): ReactElement {
  return (
    <ul className={styles.usage} aria-label="Use of your plans">
      {usage.map(({ kind, planName, used, allowed }) => (
        <li key={kind}>
          <span>{KIND_NAMES[kind]}</span>
          <b>
            {used.toLocaleString("en-GB")} <small>{allowed === null ? "unlimited" : `of ${allowed}`}</small>
          </b>
          <Track label={`${KIND_NAMES[kind]} used`} max={allowed ?? 1} value={allowed === null ? 0 : used} />
          <Link to={planName ? "/dashboard?tab=billing" : PLANS_PAGES[kind].path}>
            {planName ?? "Free · Upgrade Plan"}
          </Link>
        </li>
      ))}
    </ul>
  );
}
