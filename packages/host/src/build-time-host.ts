import type { Site } from "@watchpost/contracts/site";
import { use } from "react";
import { browser } from "react-dom";
import type { Host } from "./host.ts";

/** The facts that every deployment has. They can be prerendered as text, which the server fills in. */
const TEXT_FACTS = [
  "site.productName",
  "site.reportHours",
  "site.scanner.seconds",
  "site.scanner.requests",
  "site.accounts.reportDays",
  "site.accounts.proofDays",
  "site.accounts.phoneProofDays",
  "site.monitoring.historyDays",
];

/** React stops here, and leaves the nearest `Suspense` for the browser to draw. */
function leaveToBrowser(fact: string): never {
  const reason = `A build cannot know ${fact}. Read it inside <WithSite> or <Suspense>.`;
  // oxlint-disable-next-line react-hooks/rules-of-hooks -- it is reached only while a component reads the host
  use(browser(reason));
  throw new Error(reason);
}

function standInFor(path: string): unknown {
  if (TEXT_FACTS.includes(path)) return `{{${path}}}`;
  if (!TEXT_FACTS.some((fact) => fact.startsWith(`${path}.`))) leaveToBrowser(path);
  return new Proxy({}, { get: (_facts, name) => standInFor(`${path}.${String(name)}`) });
}

/** The shell as a build sees it: for a visitor, on any deployment. `links` collects the routes that it took to exist. */
export function createBuildTimeHost(links: Set<string>): Host {
  return {
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- a number's stand-in is text, and is only ever drawn
    site: standInFor("site") as Site,
    get theme(): never {
      return leaveToBrowser("the theme");
    },
    hasRoute(address) {
      links.add(address);
      return true;
    },
    viewer: undefined,
    referral: undefined,
    toast: () => undefined,
    setViewer: () => undefined,
  };
}
