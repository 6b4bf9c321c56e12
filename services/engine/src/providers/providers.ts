import type { Gathered } from "../judging/gathered.ts";
import type { EngineSettings } from "../settings/engine-settings.ts";
import { parseAdvisories, type Advisories } from "./advisories.ts";
import type { Blocklist } from "./blocklist.ts";
import type { Cache } from "./cache.ts";
import { feed, type Dated } from "./feed.ts";
import { rdap, type Rdap } from "./rdap.ts";
import { urlhaus } from "./urlhaus.ts";
import { webRisk } from "./web-risk.ts";

export interface Providers {
  blocklists: Blocklist[];
  rdap: Rdap;
  advisories: () => Promise<Gathered<Dated<Advisories>>>;
}

export function createProviders(settings: EngineSettings, cache: Cache): Providers {
  return {
    blocklists: [settings.webRisk && webRisk(settings.webRisk), settings.urlhaus && urlhaus(settings.urlhaus)].filter(
      (list) => list !== undefined,
    ),
    rdap: rdap(settings, cache),
    advisories: feed({
      name: "The advisory feed",
      location: settings.jsAdvisories,
      parse: parseAdvisories,
      settings,
      cache,
    }),
  };
}
