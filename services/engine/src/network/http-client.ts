import type { Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import { TLSSocket } from "node:tls";
import { createGunzip } from "node:zlib";
import type { Agent } from "undici";
import { listValues, type HeaderLines } from "../web/headers.ts";
import { readBody, type Body } from "./body.ts";
import { agentOver, dial, type Peer } from "./connections.ts";
import { addCredentials, type Credentials } from "./credentials.ts";
import { abortAfter } from "./deadline.ts";
import { toNetworkFailure, NetworkFailure } from "./failure.ts";
import type { Guard } from "./guard.ts";
import { readHandshake, type Handshake } from "./handshake.ts";
import { LenientTransport } from "./lenient-transport.ts";
import { strictTransport, type Transport } from "./transport.ts";

const CONNECTIONS_PER_ORIGIN = 8;
const NO_BODY: Body = { bytes: Buffer.alloc(0), state: "whole" };
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

export interface HttpRequest {
  url: URL;
  headers?: Record<string, string>;
  /** Either is sent with POST. Without one the request is a GET. */
  form?: URLSearchParams;
  json?: string;
  /** Takes the body of a 200 as it arrives, however large. The reply's own `body` is then empty. */
  consume?: (chunks: AsyncIterable<Buffer>) => Promise<void>;
}

export interface HttpResponse {
  status: number;
  headers: HeaderLines;
  body: Body;
}

export interface HttpOptions {
  guard: Guard;
  signal: AbortSignal;
  userAgent: string;
  timeoutMs: number;
  mostBytes: number;
  peer: Peer;
  credentials?: Credentials | undefined;
  /** See `PoolLimits`. */
  patienceMs?: number | undefined;
  /** Connections that outlive `signal`. Without it the client has its own, which do not. */
  agent?: Agent | undefined;
}

export function redirectLocation({ status, headers }: Pick<HttpResponse, "status" | "headers">): string | undefined {
  const line = REDIRECT_STATUSES.has(status) ? headers.find(([name]) => name === "location") : undefined;
  // Header bytes arrive as Latin-1. Browsers read a Location as UTF-8.
  return line && Buffer.from(line[1], "latin1").toString();
}

/** HTTP through the guard, with a deadline and a cap on size. It follows no redirect. */
export class HttpClient {
  /** The first handshake with each origin, kept even when no reply follows it. */
  readonly handshakes = new Map<string, Handshake>();
  readonly #options: HttpOptions;
  readonly #transport: Transport;

  constructor(options: HttpOptions) {
    this.#options = options;
    this.#transport = options.agent ? strictTransport(options.agent) : this.#ownTransport();
  }

  async send({ url, headers, form, json, consume }: HttpRequest): Promise<HttpResponse | NetworkFailure> {
    const signal = this.#deadline();
    try {
      const reply = await this.#transport({
        url,
        headers: {
          "user-agent": this.#options.userAgent,
          "accept-encoding": consume ? "gzip" : "gzip, deflate, br",
          ...(form && { "content-type": "application/x-www-form-urlencoded" }),
          ...(json && { "content-type": "application/json" }),
          ...addCredentials(url, headers, this.#options.credentials),
        },
        body: form?.toString() ?? json,
        signal,
      });
      const head = { status: reply.status, headers: reply.headers };
      if (redirectLocation(head) !== undefined) {
        // A browser does not wait for a redirect's body either.
        await reply.discard();
        return { ...head, body: NO_BODY };
      }
      const encodings = listValues(head.headers, "content-encoding");
      if (consume && reply.status === 200) {
        await (encodings.includes("gzip") ? pipeline(reply.body, createGunzip(), consume) : consume(reply.body));
        return { ...head, body: NO_BODY };
      }
      return { ...head, body: await readBody(reply.body, encodings, this.#options.mostBytes, signal) };
    } catch (error) {
      if (!signal.aborted) return toNetworkFailure(error, url.host);
      return new NetworkFailure("timeout", `${url.host} did not answer in time.`);
    }
  }

  #deadline(): AbortSignal {
    return abortAfter(this.#options.timeoutMs, this.#options.signal);
  }

  async #dial(origin: URL, signal: AbortSignal): Promise<Socket> {
    const socket = await dial(origin, this.#options.peer, this.#options.guard, signal);
    if (socket instanceof TLSSocket && !this.handshakes.has(origin.origin))
      this.handshakes.set(origin.origin, readHandshake(origin.hostname, socket));
    return socket;
  }

  #ownTransport(): Transport {
    const { peer, signal, patienceMs } = this.#options;
    if (peer === "scanned" || peer === "proving") {
      const transport = new LenientTransport(
        (origin, deadline) => this.#dial(origin, deadline),
        { connectionsPerOrigin: CONNECTIONS_PER_ORIGIN, patienceMs },
        signal,
      );
      return (request) => transport.send(request);
    }
    const agent = agentOver((origin) => this.#dial(origin, this.#deadline()), CONNECTIONS_PER_ORIGIN);
    signal.addEventListener("abort", () => void agent.destroy(), { once: true });
    return strictTransport(agent);
  }
}
