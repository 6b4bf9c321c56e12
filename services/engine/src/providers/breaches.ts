import * as z from "zod";
import { found, type Gathered } from "../judging/gathered.ts";
import type { HttpResponse } from "../network/http-client.ts";
import type { Network } from "../network/network.ts";
import { identifierSchema } from "./identifier.ts";
import type { ProviderAccess } from "../settings/provider-settings.ts";
import type { Answered, Provider } from "./provider.ts";

const KEPT_MS = 3_600_000;

/** The description is left out: it is HTML, and about the breach and not the person. */
const breachSchema = z.object({
  Name: identifierSchema,
  Title: z.string(),
  BreachDate: z.string(),
  DataClasses: z.array(z.string()),
  IsVerified: z.boolean(),
  IsFabricated: z.boolean().default(false),
  IsSpamList: z.boolean().default(false),
  IsMalware: z.boolean().default(false),
  IsStealerLog: z.boolean().default(false),
});
export type Breach = z.infer<typeof breachSchema>;

const pasteSchema = z.object({ Source: identifierSchema, Id: identifierSchema, Date: z.string().nullish() });
export type Paste = z.infer<typeof pasteSchema>;

export interface BreachSource {
  breaches: (account: string, network: Network) => Promise<Gathered<Answered<Breach[]>>>;
  pastes: (account: string, network: Network) => Promise<Gathered<Answered<Paste[]>>>;
}

/** A 404 means "none found", unless it is a web server's error page, as it would be at a mistyped base URL. */
function noneFound({ status, body }: HttpResponse): Gathered<never[]> | undefined {
  return status === 404 && !/^\s*</.test(body.bytes.toString("latin1", 0, 100)) ? found([]) : undefined;
}

/** A client for version 3 of the Have I Been Pwned API. */
export function breachSource({ url, key }: ProviderAccess, provider: Provider): BreachSource {
  const list = <T>(path: string, item: z.ZodType<T>, { http }: Network): Promise<Gathered<Answered<T[]>>> =>
    provider.ask(http.configured, {
      url: new URL(`${url}/${path}`),
      headers: { "hibp-api-key": key },
      schema: z.array(item),
      keptMs: KEPT_MS,
      read: noneFound,
    });
  return {
    breaches: (account, network) =>
      list(`breachedaccount/${encodeURIComponent(account)}?truncateResponse=false`, breachSchema, network),
    pastes: (account, network) => list(`pasteaccount/${encodeURIComponent(account)}`, pasteSchema, network),
  };
}
