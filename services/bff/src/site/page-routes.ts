import * as z from "zod";
import type { App } from "../http/route.ts";
import type { LiveSource } from "../releases/composition.ts";
import type { Services } from "../services.ts";
import { renderPage } from "./render-page.ts";
import { siteFacts } from "./site-facts.ts";

const NOT_A_PAGE = /^\/(?:api|static|metrics)(?:\/|$)/;
const ROBOTS = "User-agent: *\nDisallow: /report/\nDisallow: /api/\n";

export function addPageRoutes(app: App, services: Services, live: LiveSource): void {
  const site = siteFacts(services);

  app.get("/robots.txt", { schema: { hide: true, response: { 200: z.string() } } }, () => ROBOTS);

  app.get("/*", { schema: { hide: true, params: z.object({ "*": z.string() }) } }, async ({ params }, reply) => {
    const path = `/${params["*"]}`;
    if (NOT_A_PAGE.test(path)) return reply.callNotFound();
    const { found, html, policy } = renderPage(path, await live(), site);
    return reply
      .code(found ? 200 : 404)
      .type("text/html; charset=utf-8")
      .headers({ "content-security-policy": policy, "cache-control": "no-cache" })
      .send(html);
  });
}
