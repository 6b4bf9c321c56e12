import { useHost } from "@watchpost/host";
import { Contact } from "@watchpost/ui/contact";
import { Page, PageHeading, Prose } from "@watchpost/ui/layout";
import { WithSite } from "@watchpost/ui/with-site";
import type { ReactElement } from "react";
import { DeeperScans } from "./deeper-scans.tsx";
import { OptOut } from "./opt-out.tsx";
import { UserAgent } from "./user-agent.tsx";

const LIST = new Intl.ListFormat("en-GB");

function describeBlocklists(names: string[]): string {
  return names.length > 0
    ? `It asks ${LIST.format(names)} whether the site is listed.`
    : "It asks no blocklist, because none is set up here. That row says “Not checked”.";
}

export default function AboutScreen(): ReactElement {
  const { seconds, requests } = useHost().site.scanner;
  return (
    <Page>
      <PageHeading title="About our scanner">What it does, how it grades, and how to turn it away.</PageHeading>
      <Prose>
        <h2>On a website, it only reads</h2>
        <p>
          A scan starts when someone asks for one, or on a schedule, at most hourly, for a customer who monitors it. A
          change is confirmed by a further scan or two. At every depth it sends no attack, guesses no password, sends no
          form to any server, and uses only{" "}
          <WithSite fallback="a fixed list of ports">
            {({ scanner }) => `ports ${LIST.format(scanner.ports.map(String))}`}
          </WithSite>
          .
        </p>
        <h3>A quick scan, for anyone</h3>
        <p>
          It reads one page as the server sends it, and guesses no secret path. It ends within {seconds} seconds, and
          makes at most {requests} requests.
        </p>
        <ul>
          <li>It opens the page over HTTPS and over plain HTTP, and follows its redirects.</li>
          <li>
            It fetches the page's scripts and the folders that the page refers to, and one random path to compare.
          </li>
          <li>
            When someone says that the site is theirs, it looks for their code in DNS, on the home page and in{" "}
            <code>/.well-known/watchpost-verification.txt</code>.
          </li>
          <li>It offers old versions of TLS and broken ciphers, to see whether the server accepts them.</li>
          <li>It works out what software the site runs, and looks that up in public lists of flaws.</li>
          <li>It reads the domain's DNS records and public registration, and looks up names that resemble it.</li>
          <WithSite>{({ scanner }) => <li>{describeBlocklists(scanner.blocklists)}</li>}</WithSite>
        </ul>
        <WithSite>{({ scanner }) => <DeeperScans bounds={scanner.deep} />}</WithSite>
        <h3>Uptime checks</h3>
        <p>
          A site that a customer monitors is also asked for that one page each minute, or every five, however many
          customers watch it. A change is confirmed by one more request. Their user agent says “uptime monitor”.
        </p>
        <h2>Addresses, numbers and handles</h2>
        <ul>
          <li>
            For an e-mail address it reads the domain's DNS records and encryption policy, and greets up to three of its
            mail servers on port 25. It never names the mailbox to them, and sends no message. It tests for an open
            relay only when the server's proven owner asks.
          </li>
          <li>
            For a phone number it reads published numbering data. It rings nobody, and texts only a code that someone
            signed in has asked for.
          </li>
          <li>
            For a handle it asks documented APIs about similar names, and looks for similar domains. It scrapes no
            platform.
          </li>
          <li>
            Breaches, changes of SIM and copies of a profile are looked up only for someone who has proven control, and
            are shown only to them.
          </li>
        </ul>
        <h2>How it grades</h2>
        <p>
          The score is the share of points earned by the checks that ran, and the more severe a check, the more it is
          worth. A failure also caps the score, so that a serious problem cannot hide behind many passes. A check that
          could not run says why, and counts neither way. Each report shows its own sum.
        </p>
        <h2>What it cannot see</h2>
        <p>
          It sees a website only from outside, and signs in to nothing. It cannot see the server's own files and
          database, pages that it did not open, or an attack that hides from scanners. A quick scan runs no JavaScript.
          A good grade means that these 20 checks found little, not that a site cannot be attacked.
        </p>
        <WithSite>{({ scanner }) => <UserAgent scanner={scanner} />}</WithSite>
        <p>
          <Contact />
        </p>
      </Prose>
      <OptOut />
    </Page>
  );
}
