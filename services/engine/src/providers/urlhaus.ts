import { formatCount } from "@watchpost/format/numbers";
import * as z from "zod";
import { found } from "../judging/gathered.ts";
import type { ProviderAccess } from "../settings/provider-settings.ts";
import { keptForMs, type Blocklist } from "./blocklist.ts";
import type { Cache } from "./cache.ts";
import { Provider } from "./provider.ts";

const NAME = "URLhaus";

const replySchema = z.discriminatedUnion("query_status", [
  z.object({ query_status: z.literal("no_results") }),
  z.object({ query_status: z.literal("ok"), urls: z.array(z.object({ url_status: z.string() })) }),
]);

/** URLhaus remembers for ever. Only an address that still serves its payload is a listing now. */
function countLive(reply: z.infer<typeof replySchema>): number {
  return reply.query_status === "ok" ? reply.urls.filter((one) => one.url_status === "online").length : 0;
}

export function urlhaus(access: ProviderAccess, dailyCap: number, cache: Cache): Blocklist {
  const provider = new Provider({ name: NAME, dailyCap }, cache);
  return {
    name: NAME,
    async lookUp({ hostname }, { http }, options = {}) {
      const reply = await provider.ask(http.configured, {
        url: new URL(`${access.url}/v1/host/`),
        headers: { "auth-key": access.key },
        form: new URLSearchParams({ host: hostname }),
        schema: replySchema,
        isLesser: options.isLookalike,
        keptMs: options.isRoutine ? 0 : (data) => keptForMs(countLive(data) > 0, options),
      });
      if (reply.state !== "found") return reply;

      const live = countLive(reply.value.data);
      if (live === 0) return found(undefined);
      return found({
        reason: `a host with ${formatCount(live, "address", "addresses")} serving malware now`,
        credit: { text: "Data from URLhaus, by abuse.ch", href: `https://urlhaus.abuse.ch/host/${hostname}/` },
        appeal: "the host's page on urlhaus.abuse.ch",
      });
    },
  };
}
