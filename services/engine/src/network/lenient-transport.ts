import { validateHeaderValue } from "node:http";
import type { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { readBody } from "./body.ts";
import { ByteReader } from "./byte-reader.ts";
import { readLenientReply, type LenientReply } from "./lenient-reply.ts";
import type { TransportReply, TransportRequest } from "./transport.ts";

const MOST_DISCARDED_BYTES = 64 * 1024;

export interface PoolLimits {
  connectionsPerOrigin: number;
  /** With this, requests share one connection until one of them has waited so long for its turn. */
  patienceMs?: number | undefined;
}

interface Connection {
  socket: Socket;
  reader: ByteReader;
}

interface Pool {
  idle: Connection[];
  limit: LimitFunction;
}

type Open = (origin: URL, signal: AbortSignal) => Promise<Socket>;

export function requestHead({ url, headers, body }: TransportRequest): string {
  if (body !== undefined) throw new Error("A scanned site is sent nothing but GET.");
  const lines = Object.entries({ host: url.host, connection: "keep-alive", ...headers }).map(([name, value]) => {
    validateHeaderValue(name, value);
    return `${name}: ${value}\r\n`;
  });
  return `GET ${url.pathname}${url.search} HTTP/1.1\r\n${lines.join("")}\r\n`;
}

function isClean({ socket, reader }: Connection): boolean {
  return socket.writable && socket.readableLength === 0 && !reader.hasUnread;
}

/** GET requests to scanned sites, whose replies are read as a browser would. Every connection closes with `signal`. */
export class LenientTransport {
  readonly #open: Open;
  readonly #limits: PoolLimits;
  readonly #pools = new Map<string, Pool>();
  readonly #sockets = new Set<Socket>();

  constructor(open: Open, limits: PoolLimits, signal: AbortSignal) {
    this.#open = open;
    this.#limits = limits;
    signal.addEventListener("abort", () => this.#sockets.forEach((socket) => socket.destroy()), { once: true });
  }

  /** A request keeps its turn until its body has been read or discarded, or its signal aborts. */
  send(request: TransportRequest): Promise<TransportReply> {
    const { origin } = request.url;
    const { connectionsPerOrigin, patienceMs } = this.#limits;
    const pool = this.#pools.get(origin) ?? { idle: [], limit: pLimit(patienceMs ? 1 : connectionsPerOrigin) };
    this.#pools.set(origin, pool);
    const widen = (): void => void (pool.limit.concurrency = connectionsPerOrigin);
    const impatience = patienceMs ? setTimeout(widen, patienceMs) : undefined;
    return new Promise((resolve, reject) => {
      const takeTurn = (): Promise<void> => {
        clearTimeout(impatience);
        return this.#exchange(request, pool, resolve);
      };
      pool.limit(takeTurn).catch(reject);
    });
  }

  async #exchange(request: TransportRequest, pool: Pool, deliver: (reply: TransportReply) => void): Promise<void> {
    const { url, signal } = request;
    signal.throwIfAborted();
    const head = requestHead(request);
    const reused = pool.idle.pop();
    const connection = reused && isClean(reused) ? reused : await this.#connect(url, signal);
    const { socket, reader } = connection;
    const receivedBefore = reader.received;
    const ended = Promise.withResolvers<"reusable" | "spent">();
    const abort = (): void => {
      socket.destroy();
      ended.resolve("spent");
    };
    signal.addEventListener("abort", abort, { once: true });
    try {
      socket.write(head, "latin1");
      deliver(watchBody(await readLenientReply(reader), signal, ended.resolve));
      if ((await ended.promise) === "reusable") pool.idle.push(connection);
      else socket.destroy();
    } catch (error) {
      socket.destroy();
      // A server may close an idle connection just as it is used again. Browsers then ask once more.
      if (connection !== reused || reader.received > receivedBefore) throw error;
      await this.#exchange(request, { ...pool, idle: [] }, deliver);
    } finally {
      signal.removeEventListener("abort", abort);
    }
  }

  async #connect(url: URL, signal: AbortSignal): Promise<Connection> {
    const socket = await this.#open(new URL(url.origin), signal);
    this.#sockets.add(socket);
    return { socket, reader: new ByteReader(socket) };
  }
}

function watchBody(
  { status, headers, body, keepsAlive }: LenientReply,
  signal: AbortSignal,
  onEnd: (state: "reusable" | "spent") => void,
): TransportReply {
  async function* watched(): AsyncGenerator<Buffer> {
    try {
      yield* body;
      if (keepsAlive) onEnd("reusable");
    } finally {
      onEnd("spent");
    }
  }
  const stream = watched();
  // A body that has already arrived is read within the turn, so that the next request finds the connection free.
  const discard = async (): Promise<void> => {
    await Promise.race([readBody(stream, [], MOST_DISCARDED_BYTES, signal), nextTurn()]);
    onEnd("spent");
  };
  return { status, headers, body: stream, discard };
}
