import { found, irrelevant, valueIfFound, type Gathered } from "../../judging/gathered.ts";
import { askBlocklists, type BlocklistAnswer } from "../../providers/blocklist.ts";
import type { ScanRun } from "../../scan-run.ts";
import type { Domain } from "../../web/domains.ts";
import { listRecords } from "./dns-names.ts";
import { searchForLookalikes, type LookalikeSearch } from "./lookalike-search.ts";

/** Each provider's budget for one scan. */
const MOST_LOOKED_INTO = 20;

export interface Lookalike {
  name: string;
  /** Undefined when the lookup failed. */
  takesMail: boolean | undefined;
  /** Asked only of a name that takes mail. */
  registeredAt: Date | undefined;
  blocklists: BlocklistAnswer[];
  lookedInto: boolean;
}

export interface Lookalikes extends Omit<LookalikeSearch, "registered"> {
  registered: Lookalike[];
  hasBlocklists: boolean;
}

async function lookInto(name: string, { network, providers }: ScanRun): Promise<Lookalike> {
  const blocklists = askBlocklists(providers.blocklists, [new URL(`http://${name}/`)], network, { isLookalike: true });
  const mx = await network.resolver.lookUp(name, "MX");
  const takesMail = mx.state === "failed" ? undefined : listRecords(mx).length > 0;
  const registration = takesMail ? valueIfFound(await providers.rdap(name, network, "dates")) : undefined;
  return { name, takesMail, registeredAt: registration?.registeredAt, blocklists: await blocklists, lookedInto: true };
}

export async function collectLookalikes(domain: Domain, run: ScanRun): Promise<Gathered<Lookalikes>> {
  if (domain.onPlatform) return irrelevant(`The site is a name under ${domain.suffix}, and has no domain of its own.`);
  return lookIntoLookalikes(await searchForLookalikes(domain, run), run);
}

/** Looks into the first of the names that a search found to be registered. */
export async function lookIntoLookalikes(search: LookalikeSearch, run: ScanRun): Promise<Gathered<Lookalikes>> {
  const registered = search.registered.map(async (name, at): Promise<Lookalike> =>
    at < MOST_LOOKED_INTO
      ? lookInto(name, run)
      : { name, takesMail: undefined, registeredAt: undefined, blocklists: [], lookedInto: false },
  );
  return found({
    ...search,
    registered: await Promise.all(registered),
    hasBlocklists: run.providers.blocklists.length > 0,
  });
}
