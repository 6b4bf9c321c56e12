import { useHost } from "@watchpost/host";
import { Contact } from "@watchpost/ui/contact";
import { Page, PageHeading, Prose } from "@watchpost/ui/layout";
import { WithSite } from "@watchpost/ui/with-site";
import type { ReactElement } from "react";

export default function Terms(): ReactElement {
  const { productName, reportHours, accounts } = useHost().site;
  return (
    <Page>
      <PageHeading title="Terms and Conditions">
        What you can expect of {productName}, and what we expect of you.
      </PageHeading>
      <Prose>
        <h2>The service</h2>
        <p>
          {productName} <WithSite>{({ company }) => company && `is run by ${company}. It `}</WithSite>checks a website,
          an e-mail address, a phone number or a social handle on 20 points. Scanning is free, and needs no account. You
          must be 16 or over to use it.
        </p>
        <h2>What a report is</h2>
        <p>
          A report is a snapshot of what we observed at the time that it states. It says which checks could not run. A
          good grade does not prove that a site is safe, and a report is not a penetration test. We block no attack.
        </p>
        <p>
          Fixes are general advice. Some can stop a site or its mail from working if they are applied carelessly, so
          follow their stages and test each one.
        </p>
        <h2>Accounts and proof of control</h2>
        <p>
          An account is free, and is for one person. Keep its password to yourself. Rows about a person are checked only
          after you prove, with a code, that the address, number or handle is yours. Where a row rests on your own
          answer it says so, and we have not checked it. You can delete your account at any time.
        </p>
        <h2>Plans and payment</h2>
        <p>
          Prices are in pounds and include tax. You pay by card through Stripe, unless we have agreed to invoice you.
          Findings and fix advice are free, and paying never changes a verdict. A subscription renews until you cancel
          it, which you can do at any time under Billing. It then runs to the end of the time that you have paid for.
        </p>
        <p>
          A monthly plan can be bought several times over, and a change of quantity is an upgrade or a downgrade. An
          upgrade starts once you have paid the difference, and a downgrade starts at the next renewal. If a renewal
          fails we e-mail you, and the plan carries on for seven days. A promo code comes off the first payment only,
          and works once for an account.
        </p>
        <h2>Monitoring and certificates</h2>
        <p>
          We check an asset as often as its plan says, so a problem that comes and goes between checks is not seen.
          Monitor only what is yours or what you look after. A certificate states what we found at one time, and is no
          guarantee. We stop scanning a site whose proven owner asks us to, and may suspend monitoring that is misused.
        </p>
        <h2>Refunds</h2>
        <p>
          Within 14 days of the first card payment for a plan, you can have all that you paid for it back, under Billing
          and without giving a reason. The plan then ends. For an invoiced plan, ask us.
        </p>
        <h2>Partners</h2>
        <p>
          An approved partner earns the share that their dashboard shows of the money that we keep from each plan that
          they refer. Refunds and disputes lower it, even after it has been paid. Partners may not refer themselves.
        </p>
        <h2>Fair use</h2>
        <ul>
          <li>Do not use a report to attack, harass or mislead anyone.</li>
          <li>Do not try to get round the limits on scanning, or to reach a private network through us.</li>
          <li>Do not ask for codes to be sent to other people, or prove anything that is not yours.</li>
          <li>Do not present an altered report as ours.</li>
        </ul>
        <h2>Sharing a report</h2>
        <p>
          Anyone who has a report's link can read its public rows. It is deleted after {reportHours} hours, or{" "}
          {accounts?.reportDays} days in an account, so print or download one that you want to keep.
        </p>
        <h2>Liability</h2>
        <p>
          We take reasonable care, but do not promise that the service is always available or that it finds every
          problem. As far as the law allows, our liability is limited to what you paid us in the previous three months.
          Nothing here limits liability for fraud, or for death or injury caused by negligence, or takes away your
          statutory rights.
        </p>
        <h2>Contact</h2>
        <p>
          <Contact />
        </p>
      </Prose>
    </Page>
  );
}
