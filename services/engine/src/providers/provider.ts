import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { DAY_MS } from "../judging/dates.ts";
import { found, mapFound, type Gathered } from "../judging/gathered.ts";
import { NetworkFailure } from "../network/failure.ts";
import type { HttpClient, HttpRequest, HttpResponse } from "../network/http-client.ts";
import { jsonFrom } from "./ask.ts";
import type { Cache } from "./cache.ts";
import { readCached, writeCached } from "./cached-json.ts";
import { countKey, noteReply, problemIn } from "./health.ts";
import { pauseAskedBy } from "./retry-after.ts";

/** A pause this short is waited out, once. A longer one would hold up the scan. */
const LONGEST_WAIT_MS = 2000;
const MINUTE_MS = 60_000;
/** That a provider is still well need not be written down after every request. */
const WELL_MS = 10_000;

interface Allowance {
  name: string;
  dailyCap: number;
  perMinute?: number;
}

export interface Answered<T> {
  data: T;
  askedAt: string;
}

interface Inquiry<T> extends HttpRequest {
  /** It must accept its own output, since that is what is cached. */
  schema: z.ZodType<T>;
  /** 0 neither reads nor writes the cache. */
  keptMs: number | ((data: T) => number);
  /** For a reply that is not JSON with status 200, such as a 404 that means "none". */
  read?: (reply: HttpResponse) => Gathered<T> | undefined | Promise<Gathered<T> | undefined>;
}

/** The manners that every outside service gets: a cache, a daily cap, and silence for as long as it asks. */
export class Provider {
  readonly #allowance: Allowance;
  readonly #cache: Cache;
  readonly #ownCounts = new Map<number, { key: string; count: number }>();
  #notedWellAt = 0;

  constructor(allowance: Allowance, cache: Cache) {
    this.#allowance = allowance;
    this.#cache = cache;
  }

  async ask<T>(http: HttpClient, { schema, keptMs, read, ...request }: Inquiry<T>): Promise<Gathered<Answered<T>>> {
    // The address can name a person, so the key is a digest of it.
    const key = `answer ${createHash("sha256").update(`${request.url.href} ${request.form?.toString()}`).digest("hex")}`;
    const kept =
      keptMs === 0 ? undefined : await readCached(this.#cache, key, z.object({ data: schema, askedAt: z.string() }));
    if (kept) return found(kept);

    const reply = await this.send(http, request);
    const special = reply instanceof NetworkFailure ? undefined : await read?.(reply);
    const askedAt = new Date().toISOString();
    const answer = mapFound(special ?? jsonFrom(this.#allowance.name, reply, schema), (data) => ({ data, askedAt }));
    if (answer.state === "found") {
      const forMs = typeof keptMs === "number" ? keptMs : keptMs(answer.value.data);
      if (forMs > 0) await writeCached(this.#cache, key, answer.value, forMs);
    }
    return answer;
  }

  /** `isFree` is for a request that costs nothing, and that must still go through when the cap is reached. */
  async send(http: HttpClient, request: HttpRequest, { isFree = false } = {}): Promise<HttpResponse | NetworkFailure> {
    const pauseKey = `pause ${this.#allowance.name} ${request.url.origin}`;
    const pausedUntil = (await readCached(this.#cache, pauseKey, z.number())) ?? 0;
    let waitMs = pausedUntil - Date.now();
    if (waitMs > LONGEST_WAIT_MS) {
      return new NetworkFailure("budget", `${this.#allowance.name} has asked this scanner to wait. Try again later.`);
    }

    for (let attempt = 1; ; attempt++) {
      if (waitMs > 0) await sleep(waitMs);
      const refusal = isFree ? undefined : await this.#spend();
      if (refusal) return refusal;
      const reply = await http.send(request);
      await this.#note(reply);
      const pauseMs = reply instanceof NetworkFailure ? undefined : pauseAskedBy(reply);
      if (pauseMs === undefined) return reply;
      await writeCached(this.#cache, pauseKey, Date.now() + pauseMs, pauseMs);
      // A POST is never repeated, since it may send a text.
      if (attempt > 1 || pauseMs > LONGEST_WAIT_MS || request.form) return reply;
      waitMs = pauseMs;
    }
  }

  async #note(reply: HttpResponse | NetworkFailure): Promise<void> {
    const isWell = problemIn(reply) === undefined;
    if (isWell && Date.now() - this.#notedWellAt < WELL_MS) return;
    this.#notedWellAt = isWell ? Date.now() : 0;
    await noteReply(this.#cache, this.#allowance.name, reply);
  }

  async #spend(): Promise<NetworkFailure | undefined> {
    const { name, dailyCap, perMinute } = this.#allowance;
    if (perMinute && (await this.#count(MINUTE_MS)) > perMinute) {
      return new NetworkFailure("budget", `${name} allows ${perMinute} of these a minute. Try again in a minute.`);
    }
    if ((await this.#count(DAY_MS)) <= dailyCap) return undefined;
    return new NetworkFailure("budget", `This scanner has used up today's allowance for ${name}. Try again tomorrow.`);
  }

  /** This process counts too, so that a cache that is down cannot lift the cap. */
  async #count(periodMs: number): Promise<number> {
    const { key, until } = countKey(this.#allowance.name, periodMs);
    const before = this.#ownCounts.get(periodMs);
    const count = before?.key === key ? before.count + 1 : 1;
    this.#ownCounts.set(periodMs, { key, count });
    const shared = await this.#cache.count?.(key, until).catch(() => 0);
    return Math.max(count, shared ?? 0);
  }
}
