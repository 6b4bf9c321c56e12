import { detectKind } from "@watchpost/contracts/target/detect-kind";
import { DEFAULT_TARGET_LIMITS, type TargetKind } from "@watchpost/contracts/target/target";
import { Icon } from "@watchpost/ui/icon";
import type { ReactElement } from "react";
import { SCANNERS } from "../../scanning/scanners.ts";
import { TargetForm } from "../../scanning/target-form.tsx";
import { useStartScan } from "../../scanning/use-start-scan.ts";
import styles from "./hero.module.css";

const DETECTED: Record<TargetKind, string> = {
  website: "Website URL detected",
  email: "Email detected",
  phone: "Phone number detected",
  social: "Social Media handle detected",
};
const WEBSITES_ONLY = "Only websites can be scanned for now.";
const PROMISES = ["Free, with no account", "Evidence for every finding", "Says what it could not check"];

function hintFor(text: string): string {
  const kind = detectKind(text.slice(0, DEFAULT_TARGET_LIMITS.maxLength));
  if (!kind) return WEBSITES_ONLY;
  return SCANNERS.some((scanner) => scanner.kind === kind) ? DETECTED[kind] : `${DETECTED[kind]}. ${WEBSITES_ONLY}`;
}

const FIELD = {
  label: "Enter URL, Email, Phone Number, or Social Media Handle",
  placeholder: "shop.example, jo@shop.example, 07700 900123 or @shop",
  hint: hintFor,
};

export function Hero(): ReactElement {
  const start = useStartScan();
  return (
    <div className={styles.hero}>
      <p className={styles.eyebrow}>All-in-One Cybersecurity</p>
      <h1>Detect vulnerabilities before attackers do.</h1>
      <p className={styles.lead}>
        Get a 20-point security report on your website, in plain English, with fixes that you can copy.
      </p>
      <div className={styles.form}>
        <TargetForm field={FIELD} request={start} onStart={(target) => start.mutate({ kind: "auto", target })} />
      </div>
      <ul className={styles.promises}>
        {PROMISES.map((promise) => (
          <li key={promise}>
            <Icon name="pass" />
            {promise}
          </li>
        ))}
      </ul>
    </div>
  );
}
