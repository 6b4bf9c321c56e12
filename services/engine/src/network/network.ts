import { setMaxListeners } from "node:events";
import type { Agent } from "undici";
import type { EngineSettings } from "../settings/engine-settings.ts";
import { agentOver, dial, type Peer } from "./connections.ts";
import type { Credentials } from "./credentials.ts";
import { DnsTransport } from "./dns-transport.ts";
import { Guard, type OptOuts } from "./guard.ts";
import { HttpClient } from "./http-client.ts";
import { Resolver, type KnownLookups } from "./resolver.ts";

/** Everything that one piece of work may use to reach the network. It all stops when `signal` aborts. */
export interface Network {
  signal: AbortSignal;
  resolver: Resolver;
  guard: Guard;
  /** For any further client that reads the scanned site. */
  credentials: Credentials | undefined;
  /** `registry` is for a provider that another names. It is guarded as any referred host is. */
  http: Record<Peer | "registry", HttpClient>;
}

export type ProviderAgents = Record<"configured" | "registry", Agent>;

interface NetworkOptions {
  optOuts?: OptOuts | undefined;
  providers?: ProviderAgents;
  known?: KnownLookups | undefined;
  credentials?: Credentials | undefined;
  /** Nobody is waiting, so a site that answers quickly is read over one connection. Each costs both ends a handshake. */
  isUnhurried?: boolean;
}

const UNHURRIED_PATIENCE_MS = 250;

/**
 * Every scan asks the same few providers, so their connections stay open between scans. A scanned site's never do: each
 * scan must see its address and its certificate afresh.
 */
export function providerAgents(settings: EngineSettings): ProviderAgents {
  const agentFor = (peer: Peer): Agent =>
    agentOver((origin) =>
      withNetwork(settings, settings.limits.requestMs, ({ guard, signal }) => dial(origin, peer, guard, signal)),
    );
  return { configured: agentFor("configured"), registry: agentFor("referred") };
}

/** Runs `work` with a network that closes when it ends, or after `withinMs`. */
export async function withNetwork<T>(
  settings: EngineSettings,
  withinMs: number,
  work: (network: Network) => Promise<T>,
  { optOuts, providers, known, credentials, isUnhurried }: NetworkOptions = {},
): Promise<T> {
  const end = new AbortController();
  const timer = setTimeout(() => end.abort(), withinMs);
  const { signal } = end;
  setMaxListeners(0, signal);

  const { userAgent, limits } = settings;
  const resolver = new Resolver(new DnsTransport(settings.dnsServers, limits.requestMs, signal), known);
  const guard = new Guard(settings, resolver, optOuts);
  const shared = { guard, signal, userAgent, timeoutMs: limits.requestMs, mostBytes: limits.responseBytes };
  const patienceMs = isUnhurried ? UNHURRIED_PATIENCE_MS : undefined;
  const http = {
    scanned: new HttpClient({ ...shared, peer: "scanned", credentials, patienceMs }),
    proving: new HttpClient({ ...shared, peer: "proving" }),
    referred: new HttpClient({ ...shared, peer: "referred" }),
    registry: new HttpClient({ ...shared, peer: "referred", agent: providers?.registry }),
    configured: new HttpClient({ ...shared, peer: "configured", agent: providers?.configured }),
  };
  try {
    return await work({ signal, resolver, guard, credentials, http });
  } finally {
    clearTimeout(timer);
    end.abort();
  }
}
