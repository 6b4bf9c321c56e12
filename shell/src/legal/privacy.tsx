import type { Site } from "@watchpost/contracts/site";
import { useHost } from "@watchpost/host";
import { Contact } from "@watchpost/ui/contact";
import { Page, PageHeading, Prose } from "@watchpost/ui/layout";
import { WithSite } from "@watchpost/ui/with-site";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";

function listRecipients({ scanner, recipients = [] }: Site): ReactElement {
  return (
    <>
      {scanner.blocklists.map((name) => (
        <li key={name}>
          {name} is asked about the site's address, without its query, and about registered look-alike names.
        </li>
      ))}
      {recipients.map(({ name, gets }) => (
        <li key={name}>
          {name}: {gets}.
        </li>
      ))}
    </>
  );
}

export default function Privacy(): ReactElement {
  const { reportHours, accounts, monitoring } = useHost().site;
  return (
    <Page>
      <PageHeading title="Privacy Policy">What we keep, for how long, and who else receives it.</PageHeading>
      <Prose>
        <h2>What we keep about a scan</h2>
        <ul>
          <li>
            <b>Each scan:</b> the site, address, number or handle that you entered, and its public report, for{" "}
            {reportHours} hours{accounts && `, or ${accounts.reportDays} days in an account`}. Anyone with the report's
            link can read these, but for the values after the “?” in a web address, which only you get back. We also
            keep which account, or which visitor cookie, started it. A target that we refuse straight away is not
            stored.
          </li>
          <li>
            <b>A full or owner's scan</b> also keeps the addresses of the pages and scripts that it read, and pictures
            of up to two pages that show signs of a break-in, for as long as its report. An owner's scan keeps the pages
            and basket link that you named, and only members of its workspace can open it. Of a secret that we find, we
            keep the kind and the place, never the secret, and show the place only to whoever has proven the site, and
            to their workspace in an owner's scan.
          </li>
          <li>
            <b>Private rows,</b> such as breaches, changes of SIM and accounts that copy yours, for as long as their
            report. They are encrypted, and shown only to whoever proved control, and to their workspace if they share
            them. Revoking the proof deletes them. A workspace's members can see whether any of them has proven one of
            its monitored assets, and when that proof lapses, but not who.
          </li>
          <li>
            <b>Your answers</b> to a report's questions, encrypted. Without an account they go {reportHours} hours after
            you last scan or answer about that target. With one, they stay until you clear them, revoke the proof or
            delete the account.
          </li>
          <li>
            <b>Providers' replies,</b> encrypted, for up to an hour, so that we need not ask twice. They include the
            public profiles of accounts with names like a scanned handle.
          </li>
          <li>
            <b>Counts of recent scans, sign-ins and messages,</b> for about an hour at most, to enforce our limits. Each
            is filed under a keyed hash of an IP address, target or recipient, not the thing itself.
          </li>
          <li>
            <b>A domain's registration dates,</b> its registrar, and the names of any personal fields that its public
            record shows, for a day. We do not keep what those fields say. We also remember for a day that a look-alike
            domain was not on a blocklist.
          </li>
          <li>
            <b>Server logs,</b> which hold the kind of request, a random id and its outcome, but not your IP address or
            what you scanned. The proxy in front of our servers can log your IP address and the page's address when a
            request fails. Our metrics are totals, and name nobody.
          </li>
        </ul>
        <h2>What we keep about an account</h2>
        <ul>
          <li>
            <b>The account:</b> your name and address, a hash of your password, any second factor, your workspaces, and
            when you accepted the terms and said that you are 16 or over, until you delete it. One that is not confirmed
            goes after 24 hours.
          </li>
          <li>
            <b>Each session:</b> when it began and how your browser describes itself, but not your IP address, until you
            sign out or 30 days after its last use.
          </li>
          <li>
            <b>Each proof of control,</b> until you revoke it or 30 days after it lapses.
            {accounts &&
              ` It lapses after ${accounts.proofDays} days, or ${accounts.phoneProofDays} for a phone number.`}{" "}
            One that you start and do not finish goes within eight days.
          </li>
          <li>
            <b>Each invitation's address,</b> until it is accepted or withdrawn. An expired one goes when its workspace
            next invites someone, or is deleted.
          </li>
          <li>
            <b>Each mail to you,</b> encrypted, until an hour after it is sent or given up.
          </li>
        </ul>
        <h2>What we keep for monitoring</h2>
        <ul>
          <li>
            <b>Each asset,</b> with its label, findings and any reason for accepting one, until you remove it. Its past
            public reports go with it, or {monitoring ? `${monitoring.historyDays} days` : "about a year"} after they
            were last current. Private findings are encrypted, and go when you revoke the proof. If our staff suspend an
            asset, we keep its name until they lift the suspension or you delete the account, even if you remove it.
          </li>
          <li>
            <b>A monitored website's</b> latest full and owner's scans, with its history, its software, the scripts that
            its pages load, who approved each and why, and the pages and basket link that you name, until you remove it.
          </li>
          <li>
            <b>A monitored website's uptime,</b> response times and incidents, with your notes on them, for as long as
            its past reports. The word that we look for, your maintenance windows and your status pages stay until you
            remove them. Anyone with a status page's link can read its sites' names, uptime, windows and public notes.
          </li>
          <li>
            <b>A proven domain's hosts,</b> and who has issued its certificates, until 90 days after we last look for
            them.
          </li>
          <li>
            <b>What your visitors' browsers report,</b> if you add our policy header to your site: the hosts that pages
            load from, those pages' addresses without their queries, and the start of inline code without its strings
            and numbers, until 30 days after each was last reported. A visitor's IP address and browser are kept only as
            keyed hashes, to count a report once. Your choices, and the inline code that we found, stay until you stop
            collecting or remove the site.
          </li>
          <li>
            <b>A proven mail domain's DMARC and TLS reports,</b> as totals for each sending service or server, for 45
            days. We keep neither the mail that carried them nor whom your mail was for, and we refuse failure reports.
            If we collect them from a mailbox, its host keeps the mails until they are deleted there. The domain's
            reporting address, and what you say of its senders, stay until you remove it.
          </li>
          <li>
            <b>Alerts,</b> encrypted, until 90 days after they are sent. Each channel's address and token are encrypted
            too, and kept until it is removed, after which its name stays in the log of what it was sent. Your choice of
            alerts is kept until you leave the workspace. We mail you when monitoring stops or a proof that it needs is
            about to lapse, even if you have unsubscribed from alerts.
          </li>
          <li>
            <b>Each certificate,</b> until a year after it expires or you delete your account. Anyone with its link can
            read its target and public rows.
          </li>
          <li>
            <b>Each client,</b> with its notes and its contacts' names and addresses, until you remove them. We write to
            a contact only when you invite them or ask whether they want its reports, and then if they agree. We
            remember a refusal for as long as the client is kept. A list's clients are also kept, encrypted, in your
            basket and in an order until it is paid or ends.
          </li>
          <li>
            <b>A client's monthly reports,</b> for 400 days or until you delete them. Anyone with one's link can read
            it. Your agency's name, colour and logo stay until you change them.
          </li>
          <li>
            <b>Comments on findings,</b> and who each is assigned to, until the asset is removed. Your comments go when
            you delete your account.
          </li>
          <li>
            <b>API keys,</b> as hashes, and read-only links, until you revoke them.
          </li>
        </ul>
        <h2>What we keep about a purchase</h2>
        <ul>
          <li>
            <b>Your basket:</b> the targets, plan and codes that you choose on a plans page, encrypted, for a day or
            until you pay. A partner's code that you signed up with is kept for 30 days, and is shown at checkout, where
            you can remove it.
          </li>
          <li>
            <b>Each order:</b> its plan, price and codes, and its targets, encrypted. The targets go when an unpaid
            order expires, or with your account. We never see your card.
          </li>
          <li>
            <b>Each invoice's</b> number, dates and amounts, your plans, and the id that Stripe knows you by. These and
            the orders are our accounts, so they outlast yours, with no name or address in them. Stripe keeps records of
            its own.
          </li>
          <li>
            <b>A sales enquiry and our replies to it,</b> encrypted, for a year, or until you delete the account that
            sent it. Our sales team also gets it by mail.
          </li>
          <li>
            <b>Not your files.</b> An uploaded list is read, shown to you and dropped.
          </li>
        </ul>
        <h2>What else we keep</h2>
        <ul>
          <li>
            <b>A partner's</b> name, phone number, home address, preferences and payout details, encrypted, until they
            delete their account. The record of what they earned and were paid outlasts it, with no name in it.
          </li>
          <li>
            <b>Your review,</b> until you withdraw it or delete your account. Once it is approved, anyone can read it
            and the name that you chose.
          </li>
          <li>
            <b>A request not to scan a site,</b> until it is taken back. It outlasts the account that made it.
          </li>
          <li>
            <b>A log of what our staff view and change,</b> for good. It names the staff member, and refers to you only
            by an id.
          </li>
          <li>
            <b>A staff member's</b> name and address, for as long as that log, and the addresses of the teams that
            release our code.
          </li>
        </ul>
        <h2>Backups</h2>
        <p>
          A backup holds what is listed above as it was at one moment, apart from logs, providers' replies and the
          counts that enforce our limits. What is encrypted stays so, and the keys are not in it. Something that has
          since been deleted stays in a backup until we delete that backup, and comes back if we restore it. It also
          stays in the database's own record of recent changes until that is written over.
        </p>
        <h2>In your browser</h2>
        <p>
          We use no analytics or advertising services. Pages load only our own files, from us or from a content delivery
          network if we use one.
        </p>
        <ul>
          <li>
            <code>wp_visitor</code> is a cookie that lasts {reportHours} hours. It holds a random id, so that we can
            list your last five reports, and keep your answers and your basket. Starting a scan, filling a basket or
            signing up sets it. While we try a new version of our code on some visitors, so does every page, so that you
            stay on one version.
          </li>
          <li>
            <code>wp.session_token</code> keeps you signed in, for up to 30 days from its last use, and{" "}
            <code>wp.two_factor</code> lasts ten minutes while we wait for a second factor. Staff have two cookies of
            their own.
          </li>
          <li>
            <code>wp_preview</code> is set only by a developer's preview link, until the link expires.
          </li>
          <li>
            Local storage holds your choice of theme. Session storage holds scroll positions and, if you came by a
            partner's link, that partner's code until you close the tab or sign out.
          </li>
        </ul>
        <p>
          Each page tells us which versions of our own code it loaded, and whether they worked, but not its address or
          anything on it. To count you once, we keep keyed hashes of your IP address and its network, and of your
          visitor id or your browser's name, for a day.
        </p>
        <h2>Who else receives something</h2>
        <ul>
          <li>
            The scanned site and the hosts of what its pages load, or the mail servers of a scanned address, get
            connections from our server. They learn nothing about you.
          </li>
          <li>
            DNS resolvers, registries and registrars get a scanned domain's name, and names that look like it or like a
            scanned handle.
          </li>
          <WithSite
            fallback={<li>Any blocklists and providers that this service uses. Naming them needs JavaScript.</li>}
          >
            {listRecipients}
          </WithSite>
          <li>
            A Mastodon server that you name gets your handle and names like it, and the hosts of profile pictures get
            requests for them.
          </li>
          <li>
            The addresses, webhooks, chat services and links that a workspace's owner sets up get its assets' public
            findings. So does a developer whom you send them to. What an owner's scan finds goes to its webhooks, and to
            the others only if you share it.
          </li>
          <li>
            Our admins can see your name, address, plans, invoices and assets, with the number of public findings that
            each has, but never a private row. They can add assets for you, and you are told if they do. They also see
            enquiries, reviews and partners' details, and can have a reminder of your open findings mailed to you, with
            a link that stops more. Other staff see assets masked.
          </li>
          <li>A partner whose code you use sees what you pay for that plan and when, with your address masked.</li>
          <li>
            The service that delivers our mail gets each mail and its address. Whoever hosts our servers, database and
            backups holds what is on them, and a content delivery network sees the IP addresses that fetch our files.
          </li>
          <li>
            The members of a workspace see your name and address, and the public rows of what you scan in it, and the
            whole of your owner's scans there.
          </li>
        </ul>
        <h2>Your rights</h2>
        <p>
          They are set out under <Link to="/data-protection">Data Protection</Link>. <Contact />
        </p>
      </Prose>
    </Page>
  );
}
