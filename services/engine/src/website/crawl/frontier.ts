import { PAGE_ROLES, type PageRole } from "@watchpost/contracts/scanned-page";
import { mayChangeSomething, toPageUrl } from "./page-links.ts";
import { guessPageRole } from "./page-role.ts";

const MOST_WAITING = 2000;
/** Further pages with the same role wait their turn, as in a shop with a sign-in page for each language. */
const MOST_OF_A_ROLE = 2;
const MOST_OF_A_SERIES = 2;
const LANGUAGE = /^[a-z]{2}(?:[-_][a-z]{2})?$/i;
/** An address that ends in a date or a step to the next one, which a calendar has without end. */
const SERIES =
  /(?:\/|=)(?:(?:19|20)\d\d(?:[-/]\d\d?){1,2}|next|prev(?:ious)?|before|after|older|newer)\/?(?:$|[?&])|[?&](?:date|day|week|month|year)=/i;

export interface PageChoice {
  url: URL;
  role: PageRole;
  /** The owner named it, or it had a finding. */
  isWanted: boolean;
  /** Pages with the same shape are probably drawn by the same template. */
  shape: string;
  section: string;
  /** How many links in a row led to it from within its own section. */
  steps: number;
}

function describeShape(url: URL): Pick<PageChoice, "shape" | "section"> {
  const segments = url.pathname.split("/").filter((segment, at) => segment && !(at === 1 && LANGUAGE.test(segment)));
  const section = segments[0]?.replace(/\d+/g, "0") ?? "";
  const names = [...new Set(url.searchParams.keys())].toSorted();
  return { section, shape: `${section} ${Math.min(segments.length, 4)} ${names.join()}` };
}

/** Filters, sorting and calendars make new addresses for ever. */
function isInSeries({ url, steps, isWanted, role }: PageChoice): boolean {
  if (isWanted) return false;
  return SERIES.test(url.pathname + url.search) || (steps > 1 && role === "other" && url.search !== "") || steps > 2;
}

/** The pages that a crawl knows of, and which to read next. */
export class Frontier {
  readonly #home: URL;
  readonly #isForbidden: (url: URL) => boolean;
  readonly #waiting = new Map<string, PageChoice>();
  readonly #closed = new Set<string>();
  readonly #taken: PageChoice[] = [];
  /** Whether robots.txt kept any page out. */
  hasForbidden = false;

  constructor(home: URL, isForbidden: (url: URL) => boolean) {
    this.#home = home;
    this.#isForbidden = isForbidden;
    this.close(home);
  }

  /** The page will not be chosen, whatever links to it. */
  close(link: URL): void {
    const { href } = toPageUrl(link, this.#home) ?? link;
    this.#closed.add(href);
    this.#waiting.delete(href);
  }

  /** An owner's own choice is taken as it is written. */
  addNamed(url: URL): void {
    if (url.href === this.#home.href) return;
    this.#waiting.set(url.href, { url, role: guessPageRole(url), isWanted: true, steps: 0, ...describeShape(url) });
  }

  add(link: URL, { label, from, isWanted = false }: { label?: string; from?: PageChoice; isWanted?: boolean }): void {
    const url = toPageUrl(link, this.#home);
    const known = url && this.#waiting.get(url.href);
    if (!url || this.#closed.has(url.href) || known?.isWanted) return;
    if (mayChangeSomething(link, label)) {
      this.close(url);
      return;
    }
    const role = guessPageRole(url, label);
    if (role === "other" && !isWanted && (known || this.#waiting.size >= MOST_WAITING)) return;
    if (this.#isForbidden(url)) {
      this.hasForbidden = true;
      this.close(url);
      return;
    }
    const { shape, section } = describeShape(url);
    const steps = from?.section === section ? from.steps + 1 : 0;
    this.#waiting.set(url.href, { url, role, isWanted, shape, section, steps });
  }

  /** Wanted pages, then those that take passwords and money, then one of each shape in turn. */
  take(): PageChoice | undefined {
    const byRole = Map.groupBy(this.#taken, ({ role }) => role);
    const byShape = Map.groupBy(this.#taken, ({ shape }) => shape);
    const series = Map.groupBy(this.#taken.filter(isInSeries), ({ section }) => section);
    const rank = ({ isWanted, role, shape }: PageChoice): number => {
      if (isWanted) return 0;
      const isKey = role !== "other" && (byRole.get(role)?.length ?? 0) < MOST_OF_A_ROLE;
      return isKey ? PAGE_ROLES.indexOf(role) : PAGE_ROLES.length + (byShape.get(shape)?.length ?? 0);
    };
    const [next] = [...this.#waiting.values()]
      .filter((choice) => !isInSeries(choice) || (series.get(choice.section)?.length ?? 0) < MOST_OF_A_SERIES)
      .toSorted((a, b) => rank(a) - rank(b));
    if (!next) return undefined;
    this.#waiting.delete(next.url.href);
    this.close(next.url);
    this.#taken.push(next);
    return next;
  }
}
