import { once } from "node:events";
import net, { type LookupFunction } from "node:net";
import tls from "node:tls";
import type { EngineSettings } from "../settings/engine-settings.ts";
import { parseDomain } from "../web/domains.ts";
import { NetworkFailure } from "./failure.ts";
import { isPublicAddress } from "./public-address.ts";
import type { Resolver } from "./resolver.ts";
import { findSecureContext } from "./secure-contexts.ts";

export interface Destination {
  host: string;
  port: number;
  /** The operator named this place in a setting, so it may be private or on any port. */
  configured?: boolean;
  /** A domain's MX record named this host, so it may be reached on the mail port. */
  mailHost?: boolean;
}

/** Whether a host's owner has asked that it is not scanned. The answer for a site holds with or without `www`. */
export type OptOuts = (host: string) => Promise<boolean>;

export const MAIL_PORT = 25;

/** A URL's host as sockets and certificates have it: no brackets round an IPv6 address, and no last dot. */
function bareHost(host: string): string {
  return host.replace(/^\[|[\].]$/g, "");
}

/** The only way out: resolves a name once, drops every address that is not public, and connects to what is left. */
export class Guard {
  readonly #settings: EngineSettings;
  readonly #resolver: Resolver;
  readonly #optOuts: OptOuts | undefined;
  readonly #asked = new Map<string, Promise<boolean>>();

  constructor(settings: EngineSettings, resolver: Resolver, optOuts?: OptOuts) {
    this.#optOuts = optOuts;
    this.#settings = settings;
    this.#resolver = resolver;
  }

  isPublic(address: string): boolean {
    return isPublicAddress(address, this.#settings.allowCidrs);
  }

  /** Throws a NetworkFailure unless there is at least one address to connect to. */
  async resolveAddresses({ host, port, configured, mailHost }: Destination): Promise<string[]> {
    if (configured) return host === "localhost" ? ["127.0.0.1", "::1"] : this.#resolve(host);
    if (!(mailHost ? [MAIL_PORT] : this.#settings.limits.ports).includes(port)) {
      throw new NetworkFailure("port", `Port ${port} of ${host} is not one that we scan.`);
    }
    const [resolved, hasOptedOut] = await Promise.all([this.#resolve(host), this.#hasOptedOut(bareHost(host))]);
    if (hasOptedOut) throw new NetworkFailure("opted-out", `The owner of ${host} has asked us not to scan it.`);
    const addresses = resolved.filter((address) => this.isPublic(address));
    if (addresses.length === 0) throw new NetworkFailure("private", `${host} is at a private or reserved address.`);
    return addresses;
  }

  async connect(destination: Destination, signal: AbortSignal): Promise<net.Socket> {
    const addresses = await this.resolveAddresses(destination);
    const vetted = addresses.map((address) => ({ address, family: net.isIP(address) }));
    const lookup: LookupFunction = (_name, _options, done) => process.nextTick(done, null, vetted);
    const port = this.#settings.portMap.get(destination.port) ?? destination.port;
    const host = bareHost(destination.host);
    // The name only makes Node call `lookup`, which hands back the vetted addresses to be tried in turn.
    const socket = net.connect({ host, port, lookup, autoSelectFamily: true, noDelay: true });
    return ready(socket, "connect", signal);
  }

  async connectTls(
    destination: Destination,
    options: tls.ConnectionOptions,
    signal: AbortSignal,
  ): Promise<tls.TLSSocket> {
    return this.secure(await this.connect(destination, signal), destination.host, options, signal);
  }

  /** Starts TLS on a connection that this guard opened. */
  secure(plain: net.Socket, name: string, options: tls.ConnectionOptions, signal: AbortSignal): Promise<tls.TLSSocket> {
    const host = bareHost(name);
    const socket = tls.connect({
      socket: plain,
      host,
      ...(!net.isIP(host) && { servername: host }),
      secureContext: findSecureContext(this.#settings, options),
      ...options,
    });
    return ready(socket, "secureConnect", signal);
  }

  #hasOptedOut(host: string): Promise<boolean> {
    const bare = host.replace(/^www\./, "");
    // Under a platform's suffix, `www` is just another tenant.
    const site = bare !== host && parseDomain(bare)?.name === bare ? bare : host;
    const asking = this.#asked.get(site) ?? this.#optOuts?.(host) ?? Promise.resolve(false);
    this.#asked.set(site, asking);
    return asking;
  }

  async #resolve(host: string): Promise<string[]> {
    if (net.isIP(bareHost(host))) return [bareHost(host)];
    const lookup = await this.#resolver.resolveAddresses(host);
    if (lookup.state === "failed") throw new NetworkFailure("resolver", lookup.reason);
    if (lookup.records.length > 0) return lookup.records;
    if (lookup.state === "answered") throw new NetworkFailure("no-address", `${host} has no web address in the DNS.`);
    const alias = lookup.aliases.at(-1);
    if (alias) throw new NetworkFailure("dangling", `${host} is an alias of ${alias}, which does not exist.`);
    throw new NetworkFailure("no-such-name", `${host} does not exist.`);
  }
}

async function ready<S extends net.Socket>(socket: S, event: string, signal: AbortSignal): Promise<S> {
  // Between one owner and the next, an error with no listener would end the process.
  socket.on("error", () => socket.destroy());
  try {
    await once(socket, event, { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}
