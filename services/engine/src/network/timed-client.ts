import type { Socket } from "node:net";
import type tls from "node:tls";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { effectivePort } from "@watchpost/contracts/target/website";
import type { Timings } from "@watchpost/contracts/uptime";
import { listValues } from "../web/headers.ts";
import { decodeBody, readBody, type Body } from "./body.ts";
import { ByteReader } from "./byte-reader.ts";
import { NetworkFailure, readErrorCode, toNetworkFailure } from "./failure.ts";
import type { Guard } from "./guard.ts";
import { CERTIFICATE_PROBLEMS, readHandshake } from "./handshake.ts";
import { redirectLocation, type HttpResponse } from "./http-client.ts";
import { readLenientReply } from "./lenient-reply.ts";
import { requestHead } from "./lenient-transport.ts";

const HEADERS = {
  accept: "text/html,application/xhtml+xml,*/*;q=0.8",
  "accept-encoding": "gzip, br",
  connection: "close",
};
const DECODERS = new Map([
  ["gzip", gunzipSync],
  ["br", brotliDecompressSync],
]);
/** A probe has no secret to keep, so it is spared the making of a post-quantum key. */
const CURVES = "X25519:P-256:P-384:P-521";
/** This machine has run out of something, or has no route of that kind. The site has done nothing wrong. */
const OWN_ERRORS = new Set(["EMFILE", "ENFILE", "ENOMEM", "ENOBUFS", "EADDRNOTAVAIL", "ENETUNREACH", "ENETDOWN"]);

export class CertificateFailure extends NetworkFailure {
  constructor(socket: tls.TLSSocket, host: string) {
    const problem = CERTIFICATE_PROBLEMS[readHandshake(host, socket).problem ?? ""] ?? "is not trusted";
    super("broken", `The certificate of ${host} ${problem}.`);
  }
}

/** A stream's trips to the thread pool cost more than the work. Nothing for a body that is odd, cut short or too large. */
function decodeAtOnce({ bytes, state }: Body, encodings: string[], maxOutputLength: number): Body | undefined {
  const decode = DECODERS.get(encodings.join());
  try {
    return decode && { bytes: decode(bytes, { maxOutputLength }), state };
  } catch {
    return undefined;
  }
}

interface TimedOptions {
  guard: Guard;
  signal: AbortSignal;
  userAgent: string;
  mostBytes: number;
}

/** GET requests through the guard, each on a new connection with a trusted certificate. It adds up their steps' times. */
export class TimedClient {
  readonly timings: Timings = { dns: 0, connect: 0, tls: 0, firstByte: 0 };
  readonly #options: TimedOptions;

  constructor(options: TimedOptions) {
    this.#options = options;
  }

  async get(url: URL, cookie = ""): Promise<HttpResponse | NetworkFailure> {
    const { signal } = this.#options;
    try {
      return await this.#exchange(await this.#open(url), url, cookie);
    } catch (error) {
      if (OWN_ERRORS.has(readErrorCode(error))) return new NetworkFailure("budget", "We could not open a connection.");
      const isLate = signal.aborted && !(error instanceof NetworkFailure);
      return isLate
        ? new NetworkFailure("timeout", `${url.host} did not answer in time.`)
        : toNetworkFailure(error, url.host);
    }
  }

  async #open(url: URL): Promise<Socket> {
    const { guard, signal } = this.#options;
    const destination = { host: url.hostname, port: effectivePort(url) };
    await this.#time("dns", () => guard.resolveAddresses(destination));
    const plain = await this.#time("connect", () => guard.connect(destination, signal));
    if (url.protocol === "http:") return plain;

    const options = { ecdhCurve: CURVES, rejectUnauthorized: false };
    const socket = await this.#time("tls", () => guard.secure(plain, url.hostname, options, signal));
    if (socket.authorized) return socket;
    const failure = new CertificateFailure(socket, url.hostname);
    socket.destroy();
    throw failure;
  }

  async #exchange(socket: Socket, url: URL, cookie: string): Promise<HttpResponse> {
    const { signal, userAgent, mostBytes } = this.#options;
    const abort = (): void => void socket.destroy();
    signal.addEventListener("abort", abort, { once: true });
    try {
      const own = { ...HEADERS, "user-agent": userAgent, ...(cookie && { cookie }) };
      socket.write(requestHead({ url, headers: own, body: undefined, signal }), "latin1");
      const { status, headers, body } = await this.#time("firstByte", () => readLenientReply(new ByteReader(socket)));
      if (redirectLocation({ status, headers }) !== undefined)
        return { status, headers, body: { bytes: Buffer.alloc(0), state: "whole" } };
      const encodings = listValues(headers, "content-encoding");
      const sent = await readBody(body, [], mostBytes, signal);
      return {
        status,
        headers,
        body: decodeAtOnce(sent, encodings, mostBytes) ?? (await decodeBody(sent, encodings, mostBytes)),
      };
    } finally {
      signal.removeEventListener("abort", abort);
      socket.destroy();
    }
  }

  async #time<T>(step: keyof Timings, work: () => Promise<T>): Promise<T> {
    const start = performance.now();
    const result = await work();
    this.timings[step] += performance.now() - start;
    return result;
  }
}
