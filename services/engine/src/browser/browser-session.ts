import { BROWSER_BOUNDS, type VisitOptions } from "@watchpost/contracts/browser";
import { found, unavailable, type Gathered } from "../judging/gathered.ts";
import type { ScanRun } from "../scan-run.ts";
import { BrowserConnection, probeBrowser } from "./browser-connection.ts";
import { BrowserFetcher, type RequestRules } from "./browser-fetcher.ts";
import { withReplies, type PageVisit } from "./page-visit.ts";

const OUT_OF_TIME = "The scan ran out of time before this page could be opened.";
const LOST = "The browser stopped, or could not be reached, twice during this scan.";

/** One site's time in the browser, with cookies of its own. It starts at once, and ends with the scan's network. */
export class BrowserSession {
  readonly #run: ScanRun;
  readonly #fetcher: BrowserFetcher;
  readonly #first: BrowserConnection;
  #replacement: Promise<BrowserConnection> | undefined;
  #basketLink: URL | undefined;
  #visits = 0;

  constructor(run: ScanRun, rules: RequestRules) {
    this.#run = run;
    this.#fetcher = new BrowserFetcher(run, rules);
    this.#first = this.#connect();
  }

  /** Never throws. Visits may be asked for all at once: the service takes a few at a time, in order. */
  async visit(url: URL, options: VisitOptions = {}): Promise<Gathered<PageVisit>> {
    const { signal } = this.#run.network;
    const visit = await this.#visitOn(this.#first, url, options);
    if (visit || signal.aborted) return visit ?? unavailable(OUT_OF_TIME);
    this.#replacement ??= this.#replace();
    const retried = await this.#visitOn(await this.#replacement, url, options);
    return retried ?? unavailable(signal.aborted ? OUT_OF_TIME : LOST);
  }

  /** Opens the link that an owner gave, which `visit` would refuse. Later visits have the basket that it filled. */
  async fillBasket(url: URL): Promise<Gathered<PageVisit>> {
    this.#fetcher.allowAction(url);
    const visit = await this.visit(url);
    this.#basketLink = url;
    return visit;
  }

  #connect(): BrowserConnection {
    const { settings, network } = this.#run;
    const connection = new BrowserConnection(settings.browser, network.signal, (request) =>
      this.#fetcher.answer(request),
    );
    void connection.open(settings.userAgent);
    return connection;
  }

  async #replace(): Promise<BrowserConnection> {
    // A dying service can still accept a connection, and one in a container takes a moment to come back.
    if (await this.#first.greeting) await probeBrowser(this.#run.settings.browser, this.#run.network.signal);
    const connection = this.#connect();
    // The basket's cookies went with the browser.
    if (this.#basketLink) await this.#visitOn(connection, this.#basketLink, {});
    return connection;
  }

  /** Gives nothing if the connection is lost. */
  async #visitOn(
    connection: BrowserConnection,
    url: URL,
    options: VisitOptions,
  ): Promise<Gathered<PageVisit> | undefined> {
    if (!isVisitable(url)) return unavailable("That is not an address that the browser opens.");
    const greeting = await connection.greeting;
    if (greeting?.type !== "ready") return greeting && unavailable(greeting.reason);
    const id = ++this.#visits;
    const record = await connection.visit({
      type: "visit",
      id,
      url: url.href,
      withinMs: this.#run.limits.pageMs,
      options,
    });
    return record && found(withReplies(record, (href) => this.#fetcher.latest(href, id)));
  }
}

function isVisitable({ protocol, href }: URL): boolean {
  return /^https?:$/.test(protocol) && href.length <= BROWSER_BOUNDS.url;
}
