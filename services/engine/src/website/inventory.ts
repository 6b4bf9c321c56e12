import type { Report } from "@watchpost/contracts/report";
import type { ScannedPage } from "@watchpost/contracts/scanned-page";
import { valueIfFound, type AllGathered } from "../judging/gathered.ts";
import { groupBy } from "../judging/group-by.ts";
import { isInconclusive } from "./collectors/chain.ts";
import { describeHomePage } from "./contents/home-page.ts";
import { listScripts } from "./contents/list-scripts.ts";
import { toShortHost } from "./contents/outside-hosts.ts";
import { listOwnHosts } from "./contents/own-hosts.ts";
import { readPageSign } from "./contents/page-sign.ts";
import { describePaymentPage, isPaymentPage } from "./contents/payment-page.ts";
import { toPageAddress } from "./crawl/page-links.ts";
import type { Crawl, VisitedPage } from "./crawl/visited-page.ts";
import type { WebsiteEvidence } from "./evidence.ts";

type Evidence = Pick<AllGathered<WebsiteEvidence>, "visit" | "page" | "document" | "crawl">;
type Inventory = Pick<Report, "pages" | "scripts" | "homePage" | "sentAway" | "ownHosts">;

function describePage(page: VisitedPage, isPayment: boolean): ScannedPage {
  const { address, status, role, isWhole, document, departure } = page;
  const sign = departure ? undefined : readPageSign(document);
  return {
    url: address,
    status,
    ...(role !== "other" && { role }),
    ...((!isWhole || (isInconclusive(status) && status !== 500)) && { isPartial: true }),
    ...(isPayment && { payment: describePaymentPage(page) }),
    ...(sign && { sign }),
  };
}

function describeCrawl(crawl: Crawl): Inventory {
  const pages = groupBy(crawl.pages, ({ url }) => url.href).map(([, visits]) => ({
    ...visits[0],
    isPayment: visits.some(isPaymentPage),
  }));
  const sentAway = crawl.sentAway.map(({ address, to }) => ({ url: address, host: toShortHost(to) }));
  return {
    pages: pages.map((page) => describePage(page, page.isPayment)),
    scripts: listScripts(pages),
    ...(sentAway.length > 0 && { sentAway }),
  };
}

function describeServedPage(evidence: Evidence): Inventory {
  const page = valueIfFound(evidence.page);
  const document = valueIfFound(evidence.document);
  const scripts = document ? listScripts([{ document, isPayment: false }]) : [];
  return {
    pages: page ? [{ url: toPageAddress(page.url), status: page.status }] : [],
    ...(scripts.length > 0 && { scripts }),
  };
}

/** What was read and what it runs, for a later scan to be compared with. */
export function takeInventory(evidence: Evidence): Inventory {
  const crawl = valueIfFound(evidence.crawl);
  const visit = valueIfFound(evidence.visit);
  const homePage = visit && describeHomePage(visit);
  const served = valueIfFound(evidence.document);
  const ownHosts = listOwnHosts(crawl?.pages.map(({ document }) => document) ?? (served ? [served] : []));
  return {
    ...(crawl ? describeCrawl(crawl) : describeServedPage(evidence)),
    ...(homePage && { homePage }),
    ...(ownHosts.length > 0 && { ownHosts }),
  };
}
