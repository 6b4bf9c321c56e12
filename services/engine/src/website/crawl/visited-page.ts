import type { PageRole } from "@watchpost/contracts/scanned-page";
import type { LoadedScript, PageVisit } from "../../browser/page-visit.ts";
import type { Body } from "../../network/body.ts";
import { NetworkFailure } from "../../network/failure.ts";
import { redirectLocation, type HttpResponse } from "../../network/http-client.ts";
import { readCookies } from "../../web/cookies.ts";
import { isOffSite } from "../../web/domains.ts";
import { decodeHtml, readDocument, shownMediaType, type Document } from "../../web/html/document.ts";
import { readDocumentWithin } from "../../web/html/read-within.ts";
import type { Reference } from "../../web/html/references.ts";
import { webUrl } from "../../web/web-url.ts";
import type { Hop } from "../collectors/chain.ts";
import type { Page } from "../collectors/visit.ts";
import { isSameSite, toPageAddress } from "./page-links.ts";

const PARSING_MS = 5000;
const KINDS: Partial<Record<string, Reference["kind"]>> = {
  script: "script",
  stylesheet: "stylesheet",
  frame: "frame",
};
/** Frames of payment providers that hold the card's fields, or the button that leads to them. */
const PAYMENT_FRAME =
  /^https:\/\/(?:js\.stripe\.com\/v3\/(?:elements-inner|embedded-checkout)|assets\.braintreegateway\.com\/|www\.(?:sandbox\.)?paypal\.com\/smart\/|checkoutshopper-[\w-]+\.(?:cdn\.)?adyen\.com\/|(?:\w+\.)?web\.squarecdn\.com\/|js\.mollie\.com\/|checkout\.pci\.shopifyinc\.com\/)/;

/** One of the site's own pages, as the browser showed it. `url`, `status`, `headers` and `cookies` are the page's. */
export interface VisitedPage extends Page {
  /** How reports name it. */
  address: string;
  role: PageRole;
  /** As the server sent it. */
  body: Body;
  /** Rendered, with what scripts loaded among its references. As served when it could not be rendered, or `departure` is set. */
  document: Document;
  /** All that the browser saw. After a departure, its `page` is the other site's. */
  visit: PageVisit;
  /** What the page and its own frames asked for, without what other sites' frames did. */
  requests: PageVisit["requests"];
  /** The scripts among those. */
  scripts: LoadedScript[];
  /** Where a script or a refresh sent the visitor, when that is another site. */
  departure: { via: PageVisit["hops"][number]["via"]; urls: [URL, ...URL[]] } | undefined;
  takesPayments: boolean;
  /** False when only some of it was seen. */
  isWhole: boolean;
}

export interface Crawl {
  /** The first page comes first, if it could be read. Several may have ended at one address. */
  pages: VisitedPage[];
  /** The addresses at which the server itself sent the browser to another site. */
  sentAway: { address: string; to: URL }[];
  /** False when a page that the scan meant to read was not read whole. */
  isWhole: boolean;
}

function toHop(url: URL, { status, headers }: HttpResponse): Hop {
  const kept = headers.filter(([name]) => name !== "set-cookie");
  return { url, status, headers: kept, cookies: readCookies(headers, new Date()) };
}

/** Marks the tags that scripts added, and adds what was loaded with no tag, such as a module's imports. */
function withRequests(document: Document, requests: PageVisit["requests"]): Document {
  const references = new Map(document.references.map((one) => [`${one.kind} ${one.url.href}`, one]));
  for (const { url: address, type, initiator, blocked } of requests) {
    const url = webUrl(address);
    const kind = KINDS[type] ?? (blocked === "mixed-content" && type === "font" ? "preload" : undefined);
    if (!url || !kind) continue;
    const key = `${kind} ${url.href}`;
    const tag = references.get(key);
    const isAdded = initiator.kind === "script" || !tag;
    const addedBy = isAdded ? (webUrl(initiator.url) ?? document.url).href : undefined;
    references.set(key, { url, kind, integrity: false, ...tag, addedBy });
  }
  return { ...document, references: [...references.values()] };
}

/** Nothing when the visit showed no page of the site: it failed, gave a file, or the server sent it elsewhere. */
export async function readVisitedPage(visit: PageVisit, home: URL, role: PageRole): Promise<VisitedPage | undefined> {
  const hops = visit.hops.flatMap((hop) => {
    const url = webUrl(hop.url.split("#")[0]);
    return url ? [{ ...hop, url }] : [];
  });
  const answered = hops.flatMap(({ url, fetched }, at) =>
    fetched && !(fetched instanceof NetworkFailure) && isSameSite(url, home) ? [{ url, reply: fetched, at }] : [],
  );
  const last = answered.findLast(({ reply }) => redirectLocation(reply) === undefined);
  if (!last || shownMediaType(last.reply.headers, last.reply.body.bytes) !== "text/html") return undefined;
  const { url, reply } = last;

  const onward = hops.slice(last.at + 1);
  const [away, ...further] = onward.map((hop) => hop.url).filter((next) => isOffSite(next, home));
  const shownAt = webUrl(visit.page?.url);
  const rendered = shownAt && isSameSite(shownAt, home) ? visit.page : undefined;
  const served = away || !rendered ? decodeHtml(reply.body.bytes, reply.headers) : "";
  const source = away || !rendered ? { html: served, isWhole: reply.body.state === "whole" } : rendered;
  // A page whose markup cannot be read in time still has its requests and its forms, and counts as read in part.
  const document =
    (await readDocumentWithin(PARSING_MS, url, source.html, source.isWhole)) ?? readDocument(url, "", false);

  const requests = visit.requests.filter(({ frame, type }) => {
    const maker = webUrl(frame);
    return type !== "document" && (maker ? isSameSite(maker, home) : rendered !== undefined);
  });
  const loaded = new Set(requests.map((request) => request.url));
  const isStarved = requests.some(({ fetched }) => fetched instanceof NetworkFailure && fetched.cause === "budget");
  const hasCardField = rendered?.forms.some(({ fields }) => fields.some(({ purpose }) => purpose === "cardNumber"));
  return {
    ...toHop(url, reply),
    earlier: answered.filter(({ at }) => at < last.at).map((hop) => toHop(hop.url, hop.reply)),
    address: toPageAddress(url),
    role,
    body: reply.body,
    document: withRequests({ ...document, isRendered: source === rendered }, requests),
    visit,
    requests,
    scripts: visit.scripts.filter((script) => loaded.has(script.url.href)),
    departure: away && { via: onward[0]?.via ?? "script", urls: [away, ...further] },
    takesPayments: hasCardField || requests.some((one) => one.type === "frame" && PAYMENT_FRAME.test(one.url)),
    isWhole: document.whole && !visit.cutShort && !isStarved && (rendered !== undefined || onward.length > 0),
  };
}
