import * as z from "zod";
import { DAY_MS } from "../judging/dates.ts";
import { found, unavailable, type Gathered } from "../judging/gathered.ts";
import type { Network } from "../network/network.ts";
import type { EngineSettings } from "../settings/engine-settings.ts";
import { isAtOrUnder } from "../web/domains.ts";
import { follow, jsonFrom } from "./ask.ts";
import type { Cache } from "./cache.ts";
import { parseJson, readCached, storedDate, writeCached } from "./cached-json.ts";
import { feed } from "./feed.ts";
import { Provider } from "./provider.ts";
import { dateIn, publicFieldsIn, rdapRecordSchema, referralIn, registrarIn, type RdapRecord } from "./rdap-record.ts";

const bootstrapSchema = z.object({ services: z.array(z.tuple([z.array(z.string()), z.array(z.url())])) });

const registrationSchema = z.object({
  registeredAt: storedDate.optional(),
  expiresAt: storedDate.optional(),
  registrar: z.string().optional(),
  /** Absent when the contacts are at a registrar that was not asked, or did not answer. */
  publicFields: z.array(z.string()).optional(),
  askedAt: storedDate,
});
export type Registration = z.infer<typeof registrationSchema>;

export type Rdap = (domain: string, network: Network, wanted: "dates" | "contacts") => Promise<Gathered<Registration>>;

export function rdap(settings: EngineSettings, cache: Cache): Rdap {
  const provider = new Provider({ name: "RDAP", dailyCap: settings.dailyCaps.rdap }, cache);
  const fetchRecord = async (who: string, url: URL, { http }: Network): Promise<Gathered<RdapRecord>> => {
    const request = { url, headers: { accept: "application/rdap+json" } };
    return jsonFrom(who, await follow({ send: (one) => provider.send(http.registry, one) }, request), rdapRecordSchema);
  };
  const bootstrap = feed({
    name: "IANA's list of registries",
    location: settings.rdapBootstrapUrl,
    parse: (text) => parseJson(text, bootstrapSchema),
    settings,
    cache,
  });

  async function recordUrl(domain: string): Promise<Gathered<URL>> {
    const list = await bootstrap();
    if (list.state !== "found") return list;
    const [longest] = list.value.data.services
      .flatMap(([suffixes, urls]) => suffixes.map((suffix) => ({ suffix, urls })))
      .filter(({ suffix }) => isAtOrUnder(domain, suffix))
      .toSorted((a, b) => b.suffix.length - a.suffix.length);
    const base = longest?.urls.find((url) => url.startsWith("https:")) ?? longest?.urls[0];
    if (!base) return unavailable(`The registry for .${domain.split(".").at(-1)} publishes no RDAP service.`);
    return found(new URL(`domain/${domain}`, base.replace(/\/?$/, "/")));
  }

  return async (domain, network, wanted) => {
    const key = `rdap ${settings.rdapBootstrapUrl} ${domain}`;
    const kept = await readCached(cache, key, registrationSchema);
    if (kept && (wanted === "dates" || kept.publicFields)) return found(kept);

    const url = await recordUrl(domain);
    const registry = url.state === "found" ? await fetchRecord("The registry", url.value, network) : url;
    if (registry.state !== "found") return registry;

    const referral = referralIn(registry.value);
    const registrar =
      referral && wanted === "contacts" ? await fetchRecord("The registrar", referral, network) : undefined;
    const holder = referral ? registrar : registry;
    const registration: Registration = {
      registeredAt: dateIn(registry.value, "registration"),
      expiresAt: dateIn(registry.value, "expiration"),
      registrar: registrarIn(registry.value),
      publicFields: holder?.state === "found" ? [...new Set(publicFieldsIn(holder.value))] : undefined,
      askedAt: new Date(),
    };
    await writeCached(cache, key, registration, DAY_MS);
    return found(registration);
  };
}
