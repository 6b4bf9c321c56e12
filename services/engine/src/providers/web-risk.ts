import * as z from "zod";
import { found, unavailable } from "../judging/gathered.ts";
import type { ProviderAccess } from "../settings/provider-settings.ts";
import { keptForMs, type Blocklist } from "./blocklist.ts";
import type { Cache } from "./cache.ts";
import { storedDate } from "./cached-json.ts";
import { Provider } from "./provider.ts";

const NAME = "Google Web Risk";

const threatType = z.enum(["MALWARE", "SOCIAL_ENGINEERING", "UNWANTED_SOFTWARE"]);

/** Google's terms ask for hedged wording, since its lists can be wrong. */
const THREATS: Record<z.infer<typeof threatType>, string> = {
  MALWARE: "suspected malware",
  SOCIAL_ENGINEERING: "suspected phishing or deception",
  UNWANTED_SOFTWARE: "suspected unwanted software",
};

/** Only `{}` means "not listed". Any other object without a threat is a reply that we do not understand. */
const replySchema = z.union([
  z.object({ threat: z.object({ threatTypes: z.array(threatType).min(1), expireTime: storedDate }) }),
  z.strictObject({ threat: z.undefined().optional() }),
]);

export function webRisk(access: ProviderAccess, dailyCap: number, cache: Cache): Blocklist {
  const provider = new Provider({ name: NAME, dailyCap }, cache);
  return {
    name: NAME,
    async lookUp(target, { http }, options = {}) {
      const url = new URL(`${access.url}/v1/uris:search`);
      for (const type of threatType.options) url.searchParams.append("threatTypes", type);
      url.searchParams.set("uri", target.href);
      const headers = { "x-goog-api-key": access.key };

      const reply = await provider.ask(http.configured, {
        url,
        headers,
        schema: replySchema,
        isLesser: options.isLookalike,
        keptMs: options.isRoutine
          ? 0
          : ({ threat }) =>
              Math.min(
                keptForMs(threat !== undefined, options),
                (threat?.expireTime.getTime() ?? Infinity) - Date.now(),
              ),
      });
      if (reply.state !== "found") return reply;
      const { threat } = reply.value.data;
      if (!threat) return found(undefined);
      if (threat.expireTime <= new Date()) return unavailable(`${NAME} sent an answer that had already expired.`);
      return found({
        reason: threat.threatTypes.map((type) => THREATS[type]).join(" and "),
        credit: { text: "Advisory provided by Google", href: "https://cloud.google.com/web-risk/docs/advisory" },
        appeal: "the Security issues report in Google Search Console",
        showUntil: threat.expireTime,
      });
    },
  };
}
