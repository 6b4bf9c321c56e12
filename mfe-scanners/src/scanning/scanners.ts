import type { TargetKind } from "@watchpost/contracts/target/target";
import type { IconName } from "@watchpost/ui/icon";

export interface Scanner {
  kind: TargetKind;
  tab: string;
  title: string;
  description: string;
  icon: IconName;
  path: string;
  /** The query parameter that fills in its box. */
  parameter: string;
  field: { label: string; placeholder: string; hint: string };
}

export const WEBSITE_SCANNER: Scanner = {
  kind: "website",
  tab: "Website",
  title: "Website Scanner",
  description: "Check a website's certificate, headers, scripts, mail records and more, on 20 points.",
  icon: "globe",
  path: "/website-scan",
  parameter: "url",
  field: {
    label: "Website URL",
    placeholder: "shop.example",
    hint: "With or without https://. The scan only reads, and changes nothing.",
  },
};

/** The scanners that exist. Cards, tabs and hints all follow this list. */
export const SCANNERS: Scanner[] = [WEBSITE_SCANNER];
