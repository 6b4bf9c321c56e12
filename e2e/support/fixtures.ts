import { test as base, expect } from "@playwright/test";
import { seedCustomer } from "./seed.ts";
import { readSaved } from "./site.ts";

export { expect };

export const SMALL_AND_DARK = { colorScheme: "dark", viewport: { width: 360, height: 800 } };

/** Stripe's stand-in has one clock and one line to the site, so tests that pay take turns. */
export const PAYS = "stripe";
/** An admin can act on every e-mail asset at once. */
export const HAS_EMAIL_ASSETS = "email-assets";

/** Collects console errors, uncaught errors, and requests to any origin but the site's and Stripe's. */
class BrowserErrors {
  #errors = [];
  #allowed = [];
  #origins = [process.env.SITE_URL, readSaved("settings").STRIPE_API_URL, "null"];

  watch(context) {
    context.on("console", (message) => {
      if (message.type() === "error") this.#errors.push(`${message.text()} at ${message.location().url}`);
    });
    context.on("weberror", (event) => this.#errors.push(event.error().message));
    context.on("request", (request) => {
      if (!this.#origins.includes(new URL(request.url()).origin)) this.#errors.push(`Asked for ${request.url()}`);
    });
  }

  /** For an error that the test causes on purpose. */
  allow(pattern) {
    this.#allowed.push(pattern);
  }

  /** The browser notes each reply that is refused. `path` is a pattern for the end of the request's path. */
  allowStatus(status, path) {
    this.allow(new RegExp(`status of ${status} .* at \\S+${path}(?:[?#].*)?$`));
  }

  get unexpected() {
    return this.#errors.filter((error) => !this.#allowed.some((pattern) => pattern.test(error)));
  }
}

/** Keeps a test from acting on a prerendered page until its script runs it. */
function hidePrerenderedPage() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("#root[data-prerendered] { display: none }");
  document.adoptedStyleSheets.push(sheet);
}

export const test = base.extend({
  baseURL: process.env.SITE_URL,
  waitsForScript: [true, { option: true }],

  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async browserErrors({}, use) {
    const errors = new BrowserErrors();
    await use(errors);
    expect(errors.unexpected, "errors in the browser").toEqual([]);
  },

  async context({ context, browserErrors, waitsForScript }, use) {
    browserErrors.watch(context);
    if (waitsForScript) await context.addInitScript(hidePrerenderedPage);
    await use(context);
  },

  /** Opens a page in another browser, which has cookies of its own. */
  async newPage({ browser, browserErrors, waitsForScript }, use) {
    const contexts = new AsyncDisposableStack();
    await use(async (options) => {
      const context = contexts.use(await browser.newContext(options));
      browserErrors.watch(context);
      if (waitsForScript) await context.addInitScript(hidePrerenderedPage);
      return context.newPage();
    });
    await contexts.disposeAsync();
  },

  /** Opens a page that is signed in to a new account, and has not yet gone anywhere. */
  async newCustomer({ newPage }, use) {
    await use(async (options) => {
      const page = await newPage(options);
      return { page, email: await seedCustomer(page.request) };
    });
  },

  /** Opens a page with the stored sign-in of "admin" or "subscriber". */
  async openAs({ newPage }, use) {
    await use((account, options) => newPage({ storageState: readSaved(account).storageState, ...options }));
  },
});
