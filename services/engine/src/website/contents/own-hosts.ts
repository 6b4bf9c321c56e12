import { toOwnHost } from "../../discovery/domain-names.ts";
import { isAtOrUnder, parseDomain } from "../../web/domains.ts";
import type { Document } from "../../web/html/document.ts";

const MOST_HOSTS = 200;

/** The other hosts of the site's domain that its pages link to or load from, for discovery to follow up. */
export function listOwnHosts(documents: Document[]): string[] {
  const home = documents[0]?.url.hostname ?? "";
  const domain = parseDomain(home)?.name;
  if (!domain) return [];
  const named = new Set(documents.flatMap(({ references }) => references.map(({ url }) => url.hostname)));
  const own = named
    .values()
    .filter((name) => name !== home && isAtOrUnder(name, domain) && toOwnHost(name, domain) === name);
  return own.take(MOST_HOSTS).toArray().toSorted();
}
