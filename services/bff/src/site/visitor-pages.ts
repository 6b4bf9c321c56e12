import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { encodeQuickly, type EncodedFile } from "../http/encoding.ts";
import { shellWatchdog } from "../releases/canary/shell-watchdog.ts";
import type { FileStore } from "../releases/file-store.ts";
import { composeFirstPaint } from "./first-paint.ts";
import { renderPage, type PageFacts } from "./render-page.ts";

export interface VisitorPage {
  file: EncodedFile;
  policy: string;
}

const MOST_PAGES = 200;

/** Everything that a visitor's page depends on. A route's parameters and the query are no part of it. */
function toKey({ live, found, site }: PageFacts): string {
  const releases = [live.shell, ...live.remotes].map(({ base, fallback }) => [base, fallback?.base]);
  return JSON.stringify([found?.screen.path, releases, shellWatchdog(live), site]);
}

/** Prerendered pages, for people who are signed out. Each is filled in and compressed once. */
export class VisitorPages {
  readonly #files: FileStore;
  readonly #log: Logger;
  readonly #pages = new LRUCache<string, VisitorPage>({ max: MOST_PAGES });

  constructor(files: FileStore, log: Logger) {
    this.#files = files;
    this.#log = log;
  }

  /** Undefined where the browser has to draw the whole page, as it can even if a template is lost or broken. */
  async find(facts: PageFacts): Promise<VisitorPage | undefined> {
    const key = toKey(facts);
    const page = this.#pages.get(key) ?? (await this.#render(facts).catch((error: unknown) => this.#warn(error)));
    if (page) this.#pages.set(key, page);
    return page;
  }

  async #render(facts: PageFacts): Promise<VisitorPage | undefined> {
    const firstPaint = facts.found && (await composeFirstPaint(this.#files, facts.live, facts.found, facts.site));
    if (!firstPaint) return undefined;
    const { html, policy } = renderPage({ ...facts, firstPaint });
    return { file: await encodeQuickly(Buffer.from(html)), policy };
  }

  #warn(error: unknown): undefined {
    this.#log.warn({ err: error }, "A prerendered page could not be filled in");
  }
}
