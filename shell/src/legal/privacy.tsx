import { useHost } from "@watchpost/host";
import { Contact } from "@watchpost/ui/contact";
import { Page, PageHeading, Prose } from "@watchpost/ui/layout";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";

export default function Privacy(): ReactElement {
  const { reportHours, scanner } = useHost().site;
  return (
    <Page>
      <PageHeading title="Privacy Policy">What we keep, for how long, and who else receives it.</PageHeading>
      <Prose>
        <h2>What we keep</h2>
        <ul>
          <li>
            <b>Each scan:</b> the address that you entered and its report, for {reportHours} hours. Anyone with the
            report's link can read it. A target that we refuse straight away is not stored.
          </li>
          <li>
            <b>A count of recent scans,</b> for a minute or two, to enforce our limits. It is filed under a keyed hash
            of your IP address, not the address itself.
          </li>
          <li>
            <b>A domain's registration dates,</b> its registrar, and the names of any personal fields that its public
            record shows, for a day. We do not keep what those fields say.
          </li>
          <li>
            <b>Server logs,</b> which hold the kind of request and its outcome, but not your IP address or what you
            scanned.
          </li>
        </ul>
        <h2>In your browser</h2>
        <p>
          Starting a scan sets one cookie, <code>wp_visitor</code>, for {reportHours} hours. It holds a random id, so
          that we can list your last five reports. Your choice of theme is kept in local storage, and scroll positions
          in session storage. We use no analytics or advertising, and load nothing from other sites.
        </p>
        <h2>Who else receives something</h2>
        <ul>
          <li>
            The scanned site, and the hosts of its scripts, get requests from our server. They learn nothing about you.
          </li>
          <li>DNS resolvers and the domain's registry and registrar get its name, and names that look like it.</li>
          {scanner.blocklists.map((name) => (
            <li key={name}>
              {name} is asked about the site's address, without its query, and about registered look-alike names.
            </li>
          ))}
        </ul>
        <h2>Your rights</h2>
        <p>
          They are set out under <Link to="/data-protection">Data Protection</Link>. <Contact />
        </p>
      </Prose>
    </Page>
  );
}
