import { extname } from "node:path";
import * as z from "zod";
import { sendEncoded } from "../http/encoding.ts";
import { ProblemError } from "../http/problems.ts";
import type { App } from "../http/route.ts";
import type { ReleaseStore } from "./release-store.ts";

const TYPES: Record<string, string> = {
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".webp": "image/webp",
  ".json": "application/json",
  ".woff2": "font/woff2",
};

const fileParams = z.object({ name: z.string(), version: z.string(), "*": z.string() });

/** A page on another origin, as it is when a CDN stands in front, may read these. They are the same for everyone. */
const HEADERS = {
  "cache-control": "public, max-age=31536000, immutable",
  "access-control-allow-origin": "*",
  "cross-origin-resource-policy": "cross-origin",
};

export function addFileRoute(app: App, store: ReleaseStore): void {
  app.get("/static/:name/:version/*", { schema: { hide: true, params: fileParams } }, async ({ params }, reply) => {
    // The shell retries under `VERSION~2`, so that no cache or stalled request of the first try can answer.
    const release = await store.find(params.name, params.version.replace(/~\d+$/, ""));
    const listed = release?.files.find(({ path }) => path === params["*"]);
    const file = listed && (await store.files.readCached(listed.integrity));
    if (!file) throw new ProblemError(404, "not-found", "No release has this file.");

    return sendEncoded(reply.type(TYPES[extname(listed.path)] ?? "application/octet-stream").headers(HEADERS), file);
  });
}
