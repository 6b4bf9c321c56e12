import type { Report } from "@watchpost/contracts/report";
import type { ProgressEvent } from "@watchpost/contracts/scan";
import type { Target } from "@watchpost/contracts/target/target";
import { plainText } from "./judging/plain-text.ts";
import { RULES_VERSION } from "./judging/score.ts";
import { withNetwork } from "./network/network.ts";
import { memoryCache, type Cache } from "./providers/cache.ts";
import { createProviders } from "./providers/providers.ts";
import { RefusedError } from "./refusal.ts";
import type { EngineSettings } from "./settings/engine-settings.ts";
import { admitWebsite } from "./website/admit.ts";
import { scanWebsite } from "./website/scan-website.ts";

/** The share of a scan's time in which it may use the network. The rest is for judging. */
const COLLECTING_SHARE = 0.95;

const KIND_NAMES = { email: "an e-mail address", phone: "a phone number", social: "a social media handle" };

export interface Engine {
  /** The names of the blocklists that this engine asks. */
  blocklists: string[];
  /** Throws the RefusedError that `scan` would, without contacting the target. */
  admit: (target: Target) => Promise<void>;
  /** Throws a RefusedError for a target that does not exist or is not public. Anything else gets a report. */
  scan: (target: Target, onProgress?: (event: ProgressEvent) => void) => Promise<Report>;
}

function websiteOf({ kind, target }: Target): URL {
  if (kind === "website") return new URL(target);
  const message = `That is ${KIND_NAMES[kind]}. Only websites can be scanned for now.`;
  throw new RefusedError({ code: "unsupported-kind", message });
}

export function createEngine(settings: EngineSettings, cache: Cache = memoryCache()): Engine {
  const providers = createProviders(settings, cache);
  const { limits } = settings;
  const collectingMs = limits.scanMs * COLLECTING_SHARE;

  return {
    blocklists: providers.blocklists.map((list) => list.name),

    admit: (target) => withNetwork(settings, collectingMs, ({ guard }) => admitWebsite(websiteOf(target), guard)),

    scan: (target, onProgress = () => undefined) =>
      withNetwork(settings, collectingMs, async (network) => {
        const startedAt = new Date();
        const gaps = new Set<string>();
        const run = { network, providers, limits, endsAt: startedAt.getTime() + collectingMs, gaps, onProgress };
        const { checks, ...score } = await scanWebsite(websiteOf(target), run);
        return {
          kind: target.kind,
          target: target.target,
          ...score,
          gaps: [...gaps].map((gap) => plainText(gap, 400)),
          rulesVersion: RULES_VERSION,
          startedAt: startedAt.toISOString(),
          finishedAt: new Date().toISOString(),
          checks,
        };
      }),
  };
}
