import { setMaxListeners } from "node:events";
import { DnsTransport } from "../network/dns-transport.ts";
import { Guard, type OptOuts } from "../network/guard.ts";
import { Resolver } from "../network/resolver.ts";
import { TimedClient } from "../network/timed-client.ts";
import type { EngineSettings } from "../settings/engine-settings.ts";
import { probeSite, type Probe } from "./probe-site.ts";

/** A stand-in page is short, so the start of a page is enough unless a word must be found in it. */
const MOST_BYTES = 256 * 1024;
const MOST_BYTES_FOR_WORDS = 1024 * 1024;

export type ProbeSite = (url: URL, words: string[]) => Promise<Probe>;

/** Gives `work` a way to probe sites. Its probes share their sockets to the resolvers, but no answer or connection. */
export type WithProbes = <T>(optOuts: OptOuts, work: (probe: ProbeSite) => Promise<T>) => Promise<T>;

export function createProber(settings: EngineSettings): WithProbes {
  const { limits, dnsServers } = settings;
  const userAgent = settings.userAgent.replace("passive security scanner", "uptime monitor");

  return async (optOuts, work) => {
    const ended = new AbortController();
    setMaxListeners(0, ended.signal);
    const dns = new DnsTransport(dnsServers, Math.min(limits.requestMs, limits.probeMs), ended.signal);
    const probe: ProbeSite = async (url, words) => {
      const deadline = new AbortController();
      const timer = setTimeout(() => deadline.abort(), limits.probeMs);
      const guard = new Guard(settings, new Resolver(dns), optOuts);
      const mostBytes = words.length > 0 ? MOST_BYTES_FOR_WORDS : MOST_BYTES;
      const client = new TimedClient({ guard, signal: deadline.signal, userAgent, mostBytes });
      try {
        return await probeSite(url, words, client, limits);
      } finally {
        clearTimeout(timer);
      }
    };
    try {
      return await work(probe);
    } finally {
      ended.abort();
    }
  };
}
