import { useHost } from "@watchpost/host";
import { ButtonLink } from "@watchpost/ui/button";
import { Contact } from "@watchpost/ui/contact";
import { Page, PageHeading, Prose } from "@watchpost/ui/layout";
import { WithSite } from "@watchpost/ui/with-site";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";

const OPERATOR = "The operator of this service";

export default function DataProtection(): ReactElement {
  const { reportHours } = useHost().site;
  return (
    <Page>
      <PageHeading title="Data Protection Statement">Your rights under UK data protection law.</PageHeading>
      <Prose>
        <h2>Who is responsible</h2>
        <p>
          <WithSite fallback={OPERATOR}>{({ company = OPERATOR }) => company}</WithSite> is the controller of the data
          described in the <Link to="/privacy-policy">Privacy Policy</Link>. <Contact />
        </p>
        <h2>Why we may use it</h2>
        <p>
          Your account, your plans and the private rows that you ask for are part of our contract with you. We keep
          orders and invoices because the law requires accounts. For the rest we rely on legitimate interests: giving
          you the report that you asked for, reminding you of open findings, and keeping the service working and free
          from misuse. We do not sell data or build profiles of people.
        </p>
        <h2>How little we keep</h2>
        <p>
          A public report holds only what anyone could look up. It leaves out the values of a site's cookies and the
          personal details in a domain's registration. We ask no provider about a person's breaches or phone line until
          that person has proven control. Without an account, a report is deleted after {reportHours} hours.
        </p>
        <h2>Your rights</h2>
        <p>
          You may ask to see, correct or erase personal data about you, or object to its use. With an account, you can
          download your data or delete the account yourself, under Account. Orders, invoices, a partner's earnings,
          requests not to scan a site and our staff's log outlast it, without your name or e-mail address, and backups
          keep it for as long as they last. A scan made without one is anonymous, so send the report's link with your
          request. You may also complain to the Information Commissioner's Office, at ico.org.uk.
        </p>
        <ButtonLink to="/admin-login">Staff sign-in</ButtonLink>
      </Prose>
    </Page>
  );
}
