import { reachesDepth } from "@watchpost/contracts/depth";
import type { Report } from "@watchpost/contracts/report";
import type { ProgressEvent } from "@watchpost/contracts/scan";
import type { Target, TargetKind } from "@watchpost/contracts/target/target";
import { discoverHosts, type Discovery, type DiscoveryOptions } from "./discovery/discover.ts";
import { plainText } from "./judging/plain-text.ts";
import { RULES_VERSION } from "./judging/score.ts";
import { checkHeaders, hideCredentials, type Credentials } from "./network/credentials.ts";
import type { OptOuts } from "./network/guard.ts";
import type { Gathered } from "./judging/gathered.ts";
import type { HttpResponse } from "./network/http-client.ts";
import { providerAgents, withNetwork, type Network } from "./network/network.ts";
import { requestThrough, type OutgoingRequest } from "./network/request.ts";
import type { KnownLookups } from "./network/resolver.ts";
import type { Owner } from "./owner.ts";
import { collectPersonal, type PersonalEvidence } from "./personal.ts";
import { createProver, type Prover } from "./proofs/prover.ts";
import { memoryCache, type Cache } from "./providers/cache.ts";
import { providerHealth, type NamedHealth } from "./providers/health.ts";
import { createProviders } from "./providers/providers.ts";
import { RefusedError } from "./refusal.ts";
import type { ScanRun } from "./scan-run.ts";
import { SCANNERS } from "./scanners.ts";
import type { EngineSettings } from "./settings/engine-settings.ts";
import type { DepthOptions } from "./website/depth-options.ts";
import { readServedPage, type ServedPage } from "./website/served-page.ts";
import { listFlaws, type Release, type ReleaseFlaw } from "./website/software/release-advisories.ts";

/** The share of a scan's time in which it may use the network. The rest is for judging. */
const COLLECTING_SHARE = 0.95;

/** Within this time a resolver's cache would give the same answers. */
const ADMISSION_MS = 2000;

/** The DNS answers on which a target was admitted. A scan that follows at once need not ask for them again. */
export interface Admission {
  at: number;
  known: KnownLookups;
}

/** Only a website has a depth. The engine takes it on trust that whoever asks for `owner` controls the site. */
export interface ScanOptions extends DepthOptions {
  onProgress?: (event: ProgressEvent) => void;
  admission?: Admission;
  monitoring?: ScanRun["monitoring"];
  /** For a website behind a lock. They go to the target's origin alone, and never into the report. */
  headers?: Record<string, string> | undefined;
}

export interface Engine {
  /** The names of the blocklists that this engine asks about websites. */
  blocklists: string[];
  /** Throws the RefusedError that `scan` would, without contacting the target. */
  admit: (target: Target) => Promise<Admission>;
  /** Nothing about a person. Throws a RefusedError for a target that does not exist or is not public. */
  scan: (target: Target, options?: ScanOptions) => Promise<Report>;
  /** Gathers what is for one owner alone, for `personalReport`. `previous` is their last, to tell what has changed. */
  scanPersonal: (target: Target, owner: Owner, previous?: PersonalEvidence) => Promise<PersonalEvidence>;
  /** Lists the hosts at or under a domain, given in lower case and Punycode. Throws a RefusedError if its owner has opted out. */
  discover: (domain: string, options?: DiscoveryOptions) => Promise<Discovery>;
  /** The known flaws of a release of WordPress, a plug-in or a theme. Undefined if the advisories cannot be had. */
  findFlaws: (release: Release) => Promise<ReleaseFlaw[] | undefined>;
  /** Waits for a feed that is still being fetched. A process that ends sooner has to fetch it all again. */
  settled: () => Promise<unknown>;
  prover: Prover;
  providerHealth: () => Promise<NamedHealth[]>;
  /** The policies and inline code of a few of a website's pages, within the limits of one quick scan. */
  readServedPages: (urls: string[]) => Promise<Gathered<ServedPage>[]>;
  /** For a webhook or a control. Gives the reply, or a sentence on why there was none. */
  request: (request: OutgoingRequest) => Promise<HttpResponse | string>;
}

async function writeReport(target: Target, run: ScanRun, options: ScanOptions): Promise<Report> {
  const startedAt = new Date();
  await SCANNERS[target.kind].admit(target, run.network);
  const { checks, ...score } = await SCANNERS[target.kind].scan(target, run, options);
  return {
    kind: target.kind,
    target: target.target,
    ...("platform" in target && target.platform && { platform: target.platform }),
    ...score,
    gaps: [...run.gaps].map((gap) => plainText(gap, 400)),
    rulesVersion: RULES_VERSION,
    startedAt: startedAt.toISOString(),
    finishedAt: new Date().toISOString(),
    checks,
  };
}

export function createEngine(settings: EngineSettings, cache: Cache = memoryCache(), optOuts?: OptOuts): Engine {
  const providers = createProviders(settings, cache);
  const agents = providerAgents(settings);
  const connect = <T>(
    work: (network: Network) => Promise<T>,
    kind?: TargetKind,
    {
      admission,
      credentials,
      isUnhurried,
    }: { admission?: Admission; credentials?: Credentials; isUnhurried?: boolean } = {},
    { scanMs } = settings.limits,
  ): Promise<T> =>
    withNetwork(settings, scanMs * COLLECTING_SHARE, work, {
      optOuts: kind === "website" ? optOuts : undefined,
      providers: agents,
      credentials,
      isUnhurried,
      known: admission && Math.abs(Date.now() - admission.at) < ADMISSION_MS ? admission.known : undefined,
    });
  const running = <T>(
    { kind }: Target,
    work: (run: ScanRun) => Promise<T>,
    { onProgress = () => undefined, admission, depth, monitoring }: ScanOptions = {},
    credentials?: Credentials,
  ): Promise<T> => {
    const { deepScanMs: scanMs, deepRequests: requests } = settings.limits;
    const isDeep = kind === "website" && reachesDepth(depth, "full");
    const limits = isDeep ? { ...settings.limits, scanMs, requests } : settings.limits;
    const endsAt = Date.now() + limits.scanMs * COLLECTING_SHARE;
    const run = { providers, settings, limits, endsAt, gaps: new Set<string>(), onProgress, monitoring };
    const isUnhurried = monitoring === "routine" && !isDeep;
    return connect((network) => work({ ...run, network }), kind, { admission, credentials, isUnhurried }, limits);
  };

  return {
    blocklists: providers.blocklists.map((list) => list.name),
    admit: (target) =>
      connect(async (network) => {
        await SCANNERS[target.kind].admit(target, network);
        return { at: Date.now(), known: await network.resolver.known() };
      }, target.kind),

    async scan(target, options = {}) {
      const credentials =
        target.kind === "website" && options.headers
          ? { origin: new URL(target.target).origin, headers: checkHeaders(options.headers) }
          : undefined;
      const report = await running(target, (run) => writeReport(target, run, options), options, credentials);
      return credentials ? hideCredentials(report, credentials) : report;
    },

    scanPersonal: (target, owner, previous) => running(target, (run) => collectPersonal(target, owner, run, previous)),
    async discover(domain, options = {}) {
      if (await optOuts?.(domain))
        throw new RefusedError({ code: "opted-out", message: `The owner of ${domain} has asked us not to scan it.` });
      const { limits } = settings;
      const work = (network: Network): Promise<Discovery> =>
        discoverHosts(domain, options, { network, limits, readLogPage: providers.readLogPage });
      return connect(work, "website", undefined, { ...limits, scanMs: limits.discoveryMs });
    },
    readServedPages: (urls) =>
      connect((network) => Promise.all(urls.map((url) => readServedPage(url, network))), "website"),
    findFlaws: (release) =>
      connect(async (network) => {
        const answer = await providers.wordpress.lookUp(release, network, Date.now() + settings.limits.scanMs);
        return answer.state === "found" ? listFlaws(release, answer.value) : undefined;
      }),
    request: (request) => connect((network) => requestThrough(network, request)),
    settled: providers.wordpress.settled,
    providerHealth: () => providerHealth(settings, cache),
    prover: createProver(settings, providers, connect),
  };
}
