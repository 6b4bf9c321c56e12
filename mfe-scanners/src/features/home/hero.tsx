import { SCAN_FORM_PATH } from "@watchpost/contracts/page-names";
import { detectKind } from "@watchpost/contracts/target/detect-kind";
import { DEFAULT_TARGET_LIMITS, TARGET_KINDS, type TargetKind } from "@watchpost/contracts/target/target";
import { Choice } from "@watchpost/ui/choice";
import { Icon } from "@watchpost/ui/icon";
import { KIND_LABELS } from "@watchpost/ui/kind-labels";
import { useState, type ReactElement } from "react";
import { SCANNER_FOR } from "../../scanning/scanners.ts";
import { TargetForm } from "../../scanning/target-form.tsx";
import { useStartScan } from "../../scanning/use-start-scan.ts";
import styles from "./hero.module.css";

const PROMISES = ["Free, with no account", "Evidence for every finding", "Says what it could not check"];

const CHOICES = [
  { value: "auto" as const, label: "Auto" },
  ...TARGET_KINDS.map((kind) => ({ value: kind, label: KIND_LABELS[kind].label })),
];

const FIELD = {
  label: "Enter URL, Email, Phone Number, or Social Media Handle",
  placeholder: "shop.example, jo@shop.example, 07700 900123 or @shop",
  whenEmpty: "Please enter a website, an e-mail address, a phone number or a handle",
};

function chooseHint(text: string, chosen: TargetKind | "auto"): string {
  if (chosen !== "auto") return `This will be scanned as ${SCANNER_FOR[chosen].noun}`;
  const kind = detectKind(text.slice(0, DEFAULT_TARGET_LIMITS.maxLength));
  return kind ? SCANNER_FOR[kind].detected : "We tell which it is as you type.";
}

export function Hero(): ReactElement {
  const start = useStartScan();
  const [kind, setKind] = useState<TargetKind | "auto">("auto");
  const choose = (chosen: typeof kind): void => {
    setKind(chosen);
    start.reset();
  };
  return (
    <div className={styles.hero}>
      <p className={styles.eyebrow}>All-in-One Cybersecurity</p>
      <h1>Detect vulnerabilities before attackers do.</h1>
      <p className={styles.lead}>
        Get a 20-point security report on your website, e-mail address, phone number or social handle, in plain English.
      </p>
      <div className={styles.form}>
        <TargetForm
          field={{ ...FIELD, hint: (text) => chooseHint(text, kind) }}
          action={SCAN_FORM_PATH}
          request={start}
          onStart={(target) => start.mutate({ kind, target })}
        >
          <Choice legend="Scan it as" name="kind" options={CHOICES} value={kind} onChange={choose} />
        </TargetForm>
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
