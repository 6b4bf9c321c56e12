import { text } from "node:stream/consumers";
import { json, type Handler, type Reply, type Site } from "../site.ts";

export const LAB_KEY = "lab-key";
const FIVE_MINUTES_MS = 300_000;

type SiteAt = (host: string) => Site | undefined;

export function webRiskSearch(siteAt: SiteAt): Handler {
  return (request, _response, { searchParams }) => {
    const refusal = (code: number, status: string): Reply => json({ error: { code, status, message: status } }, code);
    if ((request.headers["x-goog-api-key"] ?? searchParams.get("key")) !== LAB_KEY)
      return refusal(403, "PERMISSION_DENIED");
    const uri = URL.parse(searchParams.get("uri") ?? "");
    const asked = searchParams.getAll("threatTypes");
    if (request.method !== "GET" || !uri || asked.length === 0) return refusal(400, "INVALID_ARGUMENT");

    const { threatTypes = [], expiresInMs = FIVE_MINUTES_MS } = siteAt(uri.hostname)?.webRisk ?? {};
    const matched = threatTypes.filter((type) => asked.includes(type));
    // Google writes times with nanoseconds.
    const expireTime = new Date(Date.now() + expiresInMs).toISOString().replace("Z", "000000Z");
    return json(matched.length > 0 ? { threat: { threatTypes: matched, expireTime } } : {});
  };
}

export function urlhausHost(siteAt: SiteAt): Handler {
  return async (request) => {
    if (!request.headers["auth-key"]) return json({ error: "Unauthorized" }, 401);
    if (request.headers["auth-key"] !== LAB_KEY) return json({ query_status: "unknown_auth_key" }, 403);
    if (request.method !== "POST") return json({ query_status: "http_post_expected" });
    const host = new URLSearchParams(await text(request)).get("host");
    if (!host) return json({ query_status: "invalid_host" });

    const urls = siteAt(host)?.urlhaus?.map((status, at) => ({
      id: String(at),
      url: `http://${host}/${at}.exe`,
      url_status: status,
    }));
    return json(
      urls ? { query_status: "ok", host, url_count: String(urls.length), urls } : { query_status: "no_results" },
    );
  };
}
