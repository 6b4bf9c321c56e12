import { CERT_SPOTTER, certSpotter, type ReadLogPage } from "../discovery/cert-spotter.ts";
import type { Gathered } from "../judging/gathered.ts";
import type { EngineSettings } from "../settings/engine-settings.ts";
import { parseAdvisories, type Advisories } from "./advisories.ts";
import type { Blocklist } from "./blocklist.ts";
import { breachSource, type BreachSource } from "./breaches.ts";
import type { Cache } from "./cache.ts";
import { endOfLife, type FindLifetimes } from "./end-of-life.ts";
import { feed, type Dated } from "./feed.ts";
import { parseHostList } from "./host-list.ts";
import { keyServer, type KeyServer } from "./key-server.ts";
import { Provider } from "./provider.ts";
import { rdap, type Rdap } from "./rdap.ts";
import { bluesky } from "./social/bluesky.ts";
import type { Directory } from "./social/directory.ts";
import { github } from "./social/github.ts";
import { mastodon } from "./social/mastodon.ts";
import { youtube, type YouTube } from "./social/youtube.ts";
import { twilioLookup, type LineLookup } from "./twilio-lookup.ts";
import { twilioVerify, type CodeTexter } from "./twilio-verify.ts";
import { urlhaus } from "./urlhaus.ts";
import { webRisk } from "./web-risk.ts";
import { AdvisoryFeed } from "./wordpress/advisory-feed.ts";
import type { AdvisorySource } from "./wordpress/advisory.ts";
import { keylessAdvisories } from "./wordpress/keyless-advisories.ts";
import { wordPressOrg } from "./wordpress/wordpress-org.ts";
import { wpVulnerability } from "./wordpress/wp-vulnerability.ts";

export type HostFeed = () => Promise<Gathered<Dated<string>>>;

/** One that is not set up is undefined, or missing from its list. */
export interface Providers {
  cache: Cache;
  blocklists: Blocklist[];
  rdap: Rdap;
  readLogPage: ReadLogPage | undefined;
  advisories: () => Promise<Gathered<Dated<Advisories>>>;
  wordpress: AdvisorySource;
  findLifetimes: FindLifetimes;
  hibp: BreachSource | undefined;
  numberBreaches: BreachSource | undefined;
  lineLookup: LineLookup | undefined;
  texter: CodeTexter | undefined;
  /** Those that are set up, and any further Mastodon servers that a target names. */
  directories: (servers?: string[]) => Directory[];
  youtube: YouTube | undefined;
  keyServer: KeyServer | undefined;
  phishingFeed: HostFeed | undefined;
  walletFeed: HostFeed | undefined;
}

export function createProviders(settings: EngineSettings, cache: Cache): Providers {
  const {
    dailyCaps: caps,
    twilio,
    mastodonServers,
    keyServerUrl,
    wpAdvisories,
    wpVulnerabilityUrl,
    wordPressOrgUrl,
  } = settings;
  const provider = (name: string, dailyCap: number, perMinute?: number): Provider =>
    new Provider({ name, dailyCap, perMinute }, cache);
  const hostFeed = (name: string, location: string | undefined): HostFeed | undefined =>
    location
      ? feed({ name, location, parse: parseHostList, isLarge: true, changesDaily: true, settings, cache })
      : undefined;

  const videos = settings.youtube && youtube(settings.youtube, provider("YouTube", caps.youtube));
  const fediverse = provider("Mastodon", caps.mastodon);
  const directories = [
    settings.github && github(settings.github, provider("GitHub", caps.github)),
    settings.blueskyUrl ? bluesky(settings.blueskyUrl, provider("Bluesky", caps.bluesky)) : undefined,
    ...mastodonServers.map((server) => mastodon(server, "configured", fediverse)),
    videos,
  ].filter((one) => one !== undefined);

  return {
    cache,
    blocklists: [
      settings.webRisk && webRisk(settings.webRisk, caps.webRisk, cache),
      settings.urlhaus && urlhaus(settings.urlhaus, caps.urlhaus, cache),
    ].filter((list) => list !== undefined),
    rdap: rdap(settings, cache),
    readLogPage: settings.certSpotter && certSpotter(settings.certSpotter, provider(CERT_SPOTTER, caps.certSpotter)),
    advisories: feed({
      name: "The advisory feed",
      location: settings.jsAdvisories,
      parse: parseAdvisories,
      settings,
      cache,
    }),
    wordpress: wpAdvisories
      ? new AdvisoryFeed(wpAdvisories, settings, cache)
      : keylessAdvisories(
          wpVulnerabilityUrl
            ? wpVulnerability(wpVulnerabilityUrl, provider("WPVulnerability", caps.wpVulnerability))
            : undefined,
          wordPressOrgUrl ? wordPressOrg(wordPressOrgUrl, provider("WordPress.org", caps.wordPressOrg)) : undefined,
        ),
    findLifetimes: endOfLife(settings, cache),
    hibp:
      settings.hibp && breachSource(settings.hibp, provider("Have I Been Pwned", caps.hibp, settings.hibpPerMinute)),
    numberBreaches:
      settings.numberBreaches &&
      breachSource(settings.numberBreaches, provider("The breach source", caps.numberBreaches)),
    lineLookup: twilio && twilioLookup(twilio, provider("Twilio Lookup", caps.twilioLookup)),
    texter: twilio?.verifyService
      ? twilioVerify(
          twilio,
          twilio.verifyService,
          new Provider({ name: "Twilio Verify", dailyCap: caps.twilioVerify, limitsEachTarget: true }, cache),
        )
      : undefined,
    directories: (servers = []) => [
      ...directories,
      ...[...new Set(servers)]
        .filter((server) => !mastodonServers.includes(server))
        .map((server) => mastodon(server, "referred", fediverse)),
    ],
    youtube: videos,
    keyServer: keyServerUrl ? keyServer(keyServerUrl, provider("The key server", caps.keyServer, 1)) : undefined,
    phishingFeed: hostFeed("The phishing feed", settings.phishingFeed),
    walletFeed: hostFeed("The wallet-phishing feed", settings.walletFeed),
  };
}
