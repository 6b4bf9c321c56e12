import type { Depth } from "@watchpost/contracts/depth";
import type { Report } from "@watchpost/contracts/report";
import type { ScannedPage } from "@watchpost/contracts/scanned-page";
import type { ListedSoftware } from "@watchpost/contracts/software";
import { ROLE_WORDS } from "@watchpost/format/report-outline";
import { Disclosure } from "@watchpost/ui/disclosure";
import type { ReactElement } from "react";
import styles from "./site-details.module.css";

const METHODS: Record<Depth, string> = {
  quick:
    "A quick scan reads one page as the server sends it. It runs no scripts, so it cannot see what they do, or what is on other pages.",
  full: "A full scan opens pages in a real browser, as a visitor would. It does not sign in, try the checkout or look for files that nothing links to.",
  owner:
    "An owner's scan opens pages in a real browser, and also looks for what only the site's owner should. It does not sign in.",
};

const SOFTWARE_METHOD =
  "This is what the site showed from outside. It may run more, and a flaw can be matched only to a version that we saw.";
const SOFTWARE_KINDS = { system: undefined, plugin: "WordPress plug-in", theme: "WordPress theme" };

interface Item {
  name: string;
  detail: string;
}

/** Every name comes from the scanned site, so none is a link. */
function ItemList({ title, about, items }: { title: string; about: string; items: Item[] }): ReactElement | null {
  if (items.length === 0) return null;
  return (
    <Disclosure summary={`${title} (${items.length})`}>
      <div className={styles.details}>
        <p>{about}</p>
        <ul>
          {items.map(({ name, detail }, at) => (
            <li key={at}>
              {name} <span>{detail}</span>
            </li>
          ))}
        </ul>
      </div>
    </Disclosure>
  );
}

function describePage({ url, status, role, isPartial, payment }: ScannedPage): Item {
  const notes = [
    role && ROLE_WORDS[role],
    payment && "Takes payments",
    status !== 200 && `Status ${status}`,
    isPartial && "Partly read",
  ];
  return { name: url, detail: notes.filter(Boolean).join(" · ") };
}

function describeSoftware({ name, kind, version }: ListedSoftware): Item {
  const notes = [SOFTWARE_KINDS[kind], version ? `Version ${version}` : "Version not shown"];
  return { name, detail: notes.filter(Boolean).join(" · ") };
}

export function SiteDetails({ report }: { report: Report }): ReactElement {
  const { depth = "quick", pages = [], software = [] } = report;
  return (
    <>
      <ItemList title="Pages read" about={METHODS[depth]} items={pages.map(describePage)} />
      <ItemList title="Software seen" about={SOFTWARE_METHOD} items={software.map(describeSoftware)} />
    </>
  );
}
