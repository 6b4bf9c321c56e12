import type { DmarcPolicy } from "../../mail/dmarc-policy.ts";
import { defineCheck } from "../evidence.ts";
import { dmarcFix } from "../fixes/mail-fixes.ts";

function weaknessOf(dmarc: DmarcPolicy): string | undefined {
  if (dmarc.state !== "published") {
    return {
      absent: "has no DMARC record",
      several: "has more than one DMARC record, so receivers ignore them all",
      invalid: "has a DMARC record that is not valid, so receivers ignore it",
    }[dmarc.state];
  }
  if (dmarc.policy !== "none") return undefined;
  return `has a DMARC policy that${dmarc.testing ? ", in test mode," : ""} asks receivers to do nothing about forged mail`;
}

export const dmarc = defineCheck({
  id: "dmarc",
  title: "DMARC policy",
  severity: "medium",
  basis: "observed",
  source: "The DNS records of the registrable domain",
  rules: {
    fail: "There is no record, several, or an invalid one, or the policy in effect is `none`. `t=y` lowers the policy one level.",
    warn: "`pct` is under 100.",
    pass: "The policy in effect is `quarantine` or `reject`.",
    "not-checked": "The DNS lookup failed.",
    "not-applicable": "The target is an IP address.",
  },
  example: { before: "v=DMARC1; p=none", after: "v=DMARC1; p=reject; rua=mailto:dmarc@shop.example" },
  needs: ["dmarc"],
  judge({ dmarc: policy }) {
    const [at, records] =
      policy.state === "published" ? [policy.publishedAt, [policy.record]] : [policy.domain, policy.records];
    const evidence = (records.length > 0 ? records : ["No DMARC record"]).map((value) => ({
      label: `_dmarc.${at}`,
      value,
    }));
    const finding = { evidence, fix: dmarcFix(policy) };

    const weakness = weaknessOf(policy);
    if (weakness || policy.state !== "published") {
      const impact = "Mail forged in your name, such as a fake invoice, is more likely to reach your customers.";
      return { status: "fail", summary: `${policy.domain} ${weakness}.`, impact, ...finding };
    }
    if (policy.percent < 100) {
      const summary = `The DMARC policy of ${policy.domain} covers only ${policy.percent}% of forged mail.`;
      return { status: "warn", summary, impact: "Receivers that obey pct treat the rest more leniently.", ...finding };
    }
    return {
      status: "pass",
      summary: `${policy.domain} asks receivers to ${policy.policy} mail that is forged in its name.`,
      evidence,
    };
  },
});
