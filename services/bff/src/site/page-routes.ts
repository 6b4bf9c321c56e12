import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { toViewer } from "../accounts/account.ts";
import type { Needs } from "../accounts/needs.ts";
import { sendEncoded } from "../http/encoding.ts";
import type { App } from "../http/route.ts";
import { keepVisitor } from "../http/visitor.ts";
import { STABLE_PARAMETER } from "../releases/canary/shell-watchdog.ts";
import type { ReleaseParts } from "../releases/releases-feature.ts";
import { chooseCdn, chooseReleases } from "../releases/view.ts";
import { findOtherOriginUrl } from "../staff-access/staff-origin.ts";
import { findScreen, preloadReads } from "./find-screen.ts";
import { isChangedByQuery } from "./first-paint.ts";
import { renderPage } from "./render-page.ts";
import { describeSite, type SiteDependencies } from "./site-facts.ts";
import { VisitorPages } from "./visitor-pages.ts";

const LOOKUP_MS = 3000;
const NOT_A_PAGE = /^\/(?:api|static|metrics)(?:\/|$)/;
const ROBOTS =
  "User-agent: *\nDisallow: /report/\nDisallow: /account\nDisallow: /shared/\nDisallow: /verify/\nDisallow: /api/\n";

/** Pages stay up while the database is down. They are then drawn for someone who is signed out and previews nothing. */
function orUndefinedIfSlow<T>(lookup: Promise<T>): Promise<T | undefined> {
  return Promise.race([lookup.catch(() => undefined), sleep(LOOKUP_MS, undefined, { ref: false })]);
}

export type PageDependencies = SiteDependencies &
  Needs<"sessions" | "log"> &
  Pick<ReleaseParts, "readLiveReleases" | "findPreview" | "releaseFiles">;

export function addPageRoutes(app: App, deps: PageDependencies): void {
  const { settings, sessions, readLiveReleases, findPreview } = deps;
  const site = describeSite(deps);
  const visitorPages = new VisitorPages(deps.releaseFiles, deps.log);
  const schema = { hide: true, params: z.object({ "*": z.string() }), querystring: z.looseObject({}) };

  app.get("/robots.txt", { schema: { hide: true, response: { 200: z.string() } } }, () => ROBOTS);

  app.get("/*", { schema }, async (request, reply) => {
    const path = `/${request.params["*"]}`;
    if (NOT_A_PAGE.test(path)) return reply.callNotFound();
    const [live, account, preview] = await Promise.all([
      readLiveReleases(),
      orUndefinedIfSlow(sessions.findViewer(request, reply)),
      orUndefinedIfSlow(findPreview(request)),
    ]);
    // The cookie is what keeps a visitor on one release, so it is set only while there are two.
    const hasCanary = live.canaries.length > 0;
    const visitor = hasCanary && !(STABLE_PARAMETER in request.query) ? keepVisitor(request, reply) : undefined;
    const view = chooseReleases(live, { visitor, preview }, request, settings);
    // A canary or a preview of the staff remote may have a screen that the stable release lacks.
    const known = { ...live, remotes: [...view.remotes, ...live.remotes] };
    const moved = findOtherOriginUrl(path, known, request, settings);
    if (moved) return reply.redirect(moved);

    const found = findScreen(view, path);
    const facts = { live: view, found, site, cdnOrigin: chooseCdn(request, settings) };
    const isPersonal = Boolean(account) || Boolean(preview);
    const isAsBuilt = found && !isPersonal && !isChangedByQuery(found, request.query);
    const prerendered = isAsBuilt ? await orUndefinedIfSlow(visitorPages.find(facts)) : undefined;
    reply.code(found ? 200 : 404).type("text/html; charset=utf-8");
    reply.header("cache-control", isPersonal || hasCanary ? "no-store" : "no-cache");
    if (found && prerendered) {
      reply.headers({ "content-security-policy": prerendered.policy, link: preloadReads(found, path) });
      return sendEncoded(reply, prerendered.file);
    }
    const { html, policy } = renderPage({ ...facts, viewer: account && toViewer(account) });
    return reply.header("content-security-policy", policy).send(html);
  });
}
