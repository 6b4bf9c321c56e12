import { DAY_MS } from "../judging/dates.ts";
import type { Gathered } from "../judging/gathered.ts";
import type { Network } from "../network/network.ts";

export interface Listing {
  /** Completes "SOURCE lists it as…". */
  reason: string;
  /** Credit that must be shown with the warning, and where it links to. */
  credit: { text: string; href: string };
  /** Where an owner asks for a review. */
  appeal: string;
  showUntil?: Date;
}

export interface LookUpOptions {
  /** A site can have twenty look-alikes, and each is a paid request. That one is not listed is believed for a day. */
  isLookalike?: boolean;
  /** The next check comes long after an answer has expired, so the cache is neither read nor written. */
  isRoutine?: boolean;
}

/** How long an answer is kept. A listing is always read afresh, since it may be shown only while it is current. */
export function keptForMs(isListed: boolean, { isLookalike }: LookUpOptions): number {
  return isLookalike && !isListed ? DAY_MS : 5 * 60_000;
}

export interface Blocklist {
  name: string;
  lookUp: (url: URL, network: Network, options?: LookUpOptions) => Promise<Gathered<Listing | undefined>>;
}

export interface BlocklistAnswer {
  source: string;
  url: URL;
  listing: Gathered<Listing | undefined>;
}

export function askBlocklists(
  lists: Blocklist[],
  urls: URL[],
  network: Network,
  options?: LookUpOptions,
): Promise<BlocklistAnswer[]> {
  return Promise.all(
    urls.flatMap((url) =>
      lists.map(async (list) => ({ source: list.name, url, listing: await list.lookUp(url, network, options) })),
    ),
  );
}

export function listingsIn(answers: BlocklistAnswer[]): (Listing & Omit<BlocklistAnswer, "listing">)[] {
  return answers.flatMap(({ listing, ...asked }) =>
    listing.state === "found" && listing.value ? [{ ...asked, ...listing.value }] : [],
  );
}

export function failuresIn(answers: BlocklistAnswer[]): string[] {
  return [...new Set(answers.flatMap(({ listing }) => (listing.state === "found" ? [] : [listing.reason])))];
}
