import { effectivePort } from "@watchpost/contracts/target/website";
import type { Body } from "../network/body.ts";
import { abortAfter } from "../network/deadline.ts";
import { toNetworkFailure, NetworkFailure } from "../network/failure.ts";
import type { Handshake } from "../network/handshake.ts";
import type { HttpResponse } from "../network/http-client.ts";
import type { ScanRun } from "../scan-run.ts";
import { shownUrl } from "../web/shown-url.ts";

const ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8";
const MEGABYTE = 1024 * 1024;

/** A scan's contact with the site and the hosts it refers to: GET only, each request once, within one budget. */
export class SiteClient {
  readonly #run: ScanRun;
  readonly #replies = new Map<string, Promise<HttpResponse | NetworkFailure>>();
  #spent = 0;

  constructor(run: ScanRun) {
    this.#run = run;
  }

  get(url: URL, cookie = ""): Promise<HttpResponse | NetworkFailure> {
    const key = `${url.origin}${url.pathname}${url.search} ${cookie}`;
    const reply = this.#replies.get(key) ?? this.#send(url, cookie);
    this.#replies.set(key, reply);
    return reply;
  }

  handshakeWith(origin: string): Handshake | undefined {
    return this.#run.network.http.scanned.handshakes.get(origin);
  }

  /** The obsolete protocol that a server agrees to when offered nothing newer, or false if it will not. */
  async probeOldTls(url: URL): Promise<string | false | NetworkFailure> {
    const overBudget = this.spend();
    if (overBudget) return overBudget;
    const { guard, signal } = this.#run.network;
    try {
      // Without SECLEVEL=0 OpenSSL gives up on our side, which would look like the server's refusal.
      const socket = await guard.connectTls(
        { host: url.hostname, port: effectivePort(url) },
        { minVersion: "TLSv1", maxVersion: "TLSv1.1", ciphers: "DEFAULT@SECLEVEL=0", rejectUnauthorized: false },
        abortAfter(this.#run.limits.requestMs, signal),
      );
      const protocol = socket.getProtocol();
      socket.destroy();
      return protocol ?? false;
    } catch (error) {
      const failure = toNetworkFailure(error, url.host);
      return failure.cause === "no-tls" || failure.cause === "reset" ? false : failure;
    }
  }

  /** How many more requests the scan may make. */
  get left(): number {
    return this.#run.limits.requests - this.#spent;
  }

  /** Counts a request that is about to be made. Gives a failure when it would be over the budget. */
  spend(): NetworkFailure | undefined {
    if (++this.#spent <= this.#run.limits.requests) return undefined;
    const message = `The scan reached its limit of ${this.#run.limits.requests} requests.`;
    this.#run.gaps.add(message);
    return new NetworkFailure("budget", message);
  }

  async #send(url: URL, cookie: string): Promise<HttpResponse | NetworkFailure> {
    const headers = { accept: ACCEPT, ...(cookie && { cookie }) };
    const reply = this.spend() ?? (await this.#run.network.http.scanned.send({ url, headers }));
    const timedOut = reply instanceof NetworkFailure && reply.cause === "timeout";
    const state = reply instanceof NetworkFailure ? (timedOut ? "too-slow" : "whole") : reply.body.state;
    if (state !== "whole") this.#run.gaps.add(`${shownUrl(url)} ${this.#shortfall(state)}.`);
    return reply;
  }

  #shortfall(state: Exclude<Body["state"], "whole">): string {
    const { responseBytes, requestMs } = this.#run.limits;
    return {
      "too-large": `is larger than the ${Number((responseBytes / MEGABYTE).toFixed(2))} MB that we read`,
      "too-slow": `did not finish answering within ${requestMs / 1000} seconds`,
      "cut-off": "was cut off part-way",
      undecodable: "is not compressed in the way that it says it is",
    }[state];
  }
}
