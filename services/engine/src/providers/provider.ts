import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import * as z from "zod";
import { found, mapFound, type Gathered } from "../judging/gathered.ts";
import { NetworkFailure } from "../network/failure.ts";
import type { HttpClient, HttpRequest, HttpResponse } from "../network/http-client.ts";
import { Allowance, MINUTE_MS, PutOff, type Limits } from "./allowance.ts";
import { jsonFrom } from "./ask.ts";
import type { Cache } from "./cache.ts";
import { readCached, writeCached } from "./cached-json.ts";
import { noteReply, describeFailure } from "./health.ts";
import { pauseAskedBy } from "./retry-after.ts";

/** A pause this short is waited out, once. A longer one would hold up the scan. */
const LONGEST_WAIT_MS = 2000;
/** That a provider is still well need not be written down after every request. */
const WELL_MS = 10_000;
/** A busy worker learns this late of a pause that another was asked for. */
const UNPAUSED_MS = 1000;

interface ProviderOptions extends Limits {
  /** Its 429s are about one number or code, and are no reason to keep anyone else waiting. */
  limitsEachTarget?: boolean;
}

interface Spending {
  /** It costs nothing, and must still go through when the cap is reached. */
  isFree?: boolean;
  /** It matters less than the rest, which it must not crowd out. Its answers are cached apart, since they are kept longer. */
  isLesser?: boolean;
}

export interface Answered<T> {
  data: T;
  askedAt: string;
}

interface CachedRequest<T> extends HttpRequest, Pick<Spending, "isLesser"> {
  /** It must accept its own output, since that is what is cached. */
  schema: z.ZodType<T>;
  /** 0 neither reads nor writes the cache. */
  keptMs: number | ((data: T) => number);
  /** For a reply that is not JSON with status 200, such as a 404 that means "none". */
  read?: (reply: HttpResponse) => Gathered<T> | undefined | Promise<Gathered<T> | undefined>;
}

/** The manners that every outside service gets: a cache, a daily cap, and silence for as long as it asks. */
export class Provider {
  readonly #options: ProviderOptions;
  readonly #cache: Cache;
  readonly #allowance: Allowance;
  readonly #seenUnpaused = new LRUCache<string, true>({ max: 1000, ttl: UNPAUSED_MS });
  #notedWellAt = 0;

  constructor(options: ProviderOptions, cache: Cache) {
    this.#options = options;
    this.#cache = cache;
    this.#allowance = new Allowance(options, cache);
  }

  async ask<T>(http: HttpClient, cachedRequest: CachedRequest<T>): Promise<Gathered<Answered<T>>> {
    const { schema, keptMs, read, isLesser, ...request } = cachedRequest;
    // The address can name a person, so the key is a digest of it.
    const digest = createHash("sha256").update(`${request.url.href} ${request.form?.toString()}`).digest("hex");
    const key = `${isLesser ? "lesser " : ""}answer ${digest}`;
    const kept =
      keptMs === 0 ? undefined : await readCached(this.#cache, key, z.object({ data: schema, askedAt: z.string() }));
    if (kept) return found(kept);

    const reply = await this.send(http, request, { isLesser });
    const special = reply instanceof NetworkFailure ? undefined : await read?.(reply);
    const askedAt = new Date().toISOString();
    const answer = mapFound(special ?? jsonFrom(this.#options.name, reply, schema), (data) => ({ data, askedAt }));
    if (answer.state === "found") {
      const forMs = typeof keptMs === "number" ? keptMs : keptMs(answer.value.data);
      if (forMs > 0) await writeCached(this.#cache, key, answer.value, forMs);
    }
    return answer;
  }

  async send(
    http: HttpClient,
    request: HttpRequest,
    { isFree, isLesser }: Spending = {},
  ): Promise<HttpResponse | NetworkFailure> {
    const pauseKey = `pause ${this.#options.name} ${request.url.origin}`;
    let waitMs = (await this.#readPause(pauseKey)) - Date.now();
    if (waitMs > LONGEST_WAIT_MS) {
      const message = `${this.#options.name} has asked this scanner to wait. Try again later.`;
      return waitMs > MINUTE_MS ? new NetworkFailure("budget", message) : new PutOff(message);
    }

    for (let attempt = 1; ; attempt++) {
      if (waitMs > 0) await sleep(waitMs);
      const refusal = isFree ? undefined : await this.#allowance.spend({ isLesser });
      if (refusal) return refusal;
      const reply = await http.send(request);
      await this.#note(reply);
      const pauseMs = reply instanceof NetworkFailure ? undefined : this.#pauseAfter(reply);
      if (pauseMs === undefined) return reply;
      await writeCached(this.#cache, pauseKey, Date.now() + pauseMs, pauseMs);
      this.#seenUnpaused.delete(pauseKey);
      // A POST is never repeated, since it may send a text.
      if (attempt > 1 || pauseMs > LONGEST_WAIT_MS || request.form) return reply;
      waitMs = pauseMs;
    }
  }

  async #readPause(key: string): Promise<number> {
    if (this.#seenUnpaused.has(key)) return 0;
    const until = await readCached(this.#cache, key, z.number());
    if (until === undefined) this.#seenUnpaused.set(key, true);
    return until ?? 0;
  }

  /** A firewall in front of a provider sends 429 with no time, and may block a client that carries on. */
  #pauseAfter(reply: HttpResponse): number | undefined {
    return pauseAskedBy(reply) ?? (reply.status === 429 && !this.#options.limitsEachTarget ? MINUTE_MS : undefined);
  }

  async #note(reply: HttpResponse | NetworkFailure): Promise<void> {
    const isWell = describeFailure(reply) === undefined;
    if (isWell && Date.now() - this.#notedWellAt < WELL_MS) return;
    this.#notedWellAt = isWell ? Date.now() : 0;
    await noteReply(this.#cache, this.#options.name, reply);
  }
}
