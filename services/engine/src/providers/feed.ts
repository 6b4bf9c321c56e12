import { hash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import * as z from "zod";
import { DAY_MS, shownDay } from "../judging/dates.ts";
import { found, unavailable, type Gathered } from "../judging/gathered.ts";
import { withNetwork } from "../network/network.ts";
import type { EngineSettings } from "../settings/engine-settings.ts";
import { follow, textFrom } from "./ask.ts";
import type { Cache } from "./cache.ts";
import { readCached, storedDate, writeCached } from "./cached-json.ts";
import { lastChangeSchema, lastCommitDate, lastModified, trackChange, type LastChange } from "./feed-date.ts";
import { noteHealth, noteReply } from "./health.ts";

const STALE_MS = 7 * DAY_MS;
const RELOAD_MS = 10 * 60_000;
const RETRY_MS = 60_000;
const MOST_BYTES = 8 * 1024 * 1024;
const LARGE = { bytes: 64 * 1024 * 1024, ms: 60_000 };

/** Sources that say that they hold each entry back. */
const KNOWN_DELAYS = [{ source: /\/scamsniffer\/scam-database\b/i, days: 7 }];

export interface Dated<T> {
  data: T;
  lastChange: LastChange;
  delayDays: number | undefined;
}

interface FeedOptions<T> {
  name: string;
  /** A URL, or the path of a copy that the operator keeps up to date. */
  location: string;
  parse: (text: string) => T | undefined;
  /** Too large to be sure of arriving within one scan. Its download then goes on for the next. */
  isLarge?: boolean;
  /** What it lists lasts for days, so it is stale once its source has stood still for a week. */
  changesDaily?: boolean;
  settings: EngineSettings;
  cache: Cache;
}

/** `date` is when it was fetched. A copy that an earlier release kept has no last change. */
const copySchema = z.object({ data: z.string(), date: storedDate, lastChange: lastChangeSchema.optional() });

interface Download {
  text: Gathered<string>;
  /** When its source says that it last changed. */
  stated: Date | undefined;
}

async function download<T>({ name, location, isLarge, settings, cache }: FeedOptions<T>): Promise<Download> {
  const { bytes, ms } = isLarge ? LARGE : { bytes: MOST_BYTES, ms: settings.limits.requestMs };
  const roomy = { ...settings, limits: { ...settings.limits, responseBytes: bytes, requestMs: ms } };
  const [reply, committedAt] = await Promise.all([
    withNetwork(roomy, ms, ({ http }) => follow(http.configured, { url: new URL(location) })),
    withNetwork(settings, settings.limits.requestMs, ({ http }) =>
      lastCommitDate(location, settings.github, http.configured),
    ),
  ]);
  await noteReply(cache, name, reply);
  return { text: textFrom(name, reply), stated: committedAt ?? lastModified(reply) };
}

function parsed<T>(
  { name, location, parse }: FeedOptions<T>,
  text: string,
  lastChange: LastChange,
): Gathered<Dated<T>> {
  const data = parse(text);
  if (data === undefined) return unavailable(`${name} is not in a form that we can read.`);
  const delayDays = KNOWN_DELAYS.find(({ source }) => source.test(location))?.days;
  return found({ data, lastChange, delayDays });
}

function loadFile<T>(options: FeedOptions<T>): Promise<Gathered<Dated<T>>> {
  return Promise.all([readFile(options.location, "utf8"), stat(options.location)]).then(
    ([text, { mtime }]) => parsed(options, text.replace(/^\uFEFF/, ""), { at: mtime, isExact: true }),
    () => unavailable(`${options.name} could not be read from the file that this scanner is set to use.`),
  );
}

async function loadUrl<T>(options: FeedOptions<T>): Promise<Gathered<Dated<T>>> {
  const { location, cache } = options;
  const key = `feed ${location}`;
  const kept = await readCached(cache, key, copySchema);
  const keptWithin = (ms: number): Gathered<Dated<T>> | undefined =>
    kept && Date.now() - kept.date.getTime() < ms
      ? parsed(options, kept.data, kept.lastChange ?? { at: kept.date, isExact: false })
      : undefined;
  const recent = keptWithin(DAY_MS);
  if (recent) return recent;

  const { text, stated } = await download(options);
  if (text.state !== "found") return keptWithin(STALE_MS) ?? text;
  const date = new Date();
  const fresh = parsed(options, text.value, { at: date, isExact: false });
  // An error page is no change to the feed, so only what can be read goes into its history.
  if (fresh.state !== "found") return keptWithin(STALE_MS) ?? fresh;
  const lastChange = await trackChange(cache, location, text.value, stated);
  await writeCached(cache, key, { data: text.value, date, lastChange }, STALE_MS);
  return found({ ...fresh.value, lastChange });
}

export function isUrl(location: string): boolean {
  return /^https?:\/\//.test(location) && URL.canParse(location);
}

/** A file is the operator's to keep current, so only a feed at a URL can freeze. */
async function unlessFrozen<T>(options: FeedOptions<T>, loaded: Gathered<Dated<T>>): Promise<Gathered<Dated<T>>> {
  const { name, location, changesDaily, cache } = options;
  if (loaded.state !== "found" || !changesDaily || !isUrl(location)) return loaded;
  const { at } = loaded.value.lastChange;
  if (Date.now() - at.getTime() < STALE_MS) return loaded;
  const frozen = `${name} has not changed since ${shownDay(at)}, so it is too old to rely on.`;
  await noteHealth(cache, name, frozen);
  return unavailable(frozen);
}

/** The same text gives the very same data, so whatever has been worked out from that still stands. */
function unlessUnchanged<T>(parse: FeedOptions<T>["parse"]): FeedOptions<T>["parse"] {
  let last: { digest: string; data: T | undefined } | undefined;
  return (text) => {
    const digest = hash("sha256", text);
    if (last?.digest !== digest) last = { digest, data: parse(text) };
    return last.data;
  };
}

/**
 * A public data file that many scans share. It is fetched when first needed and then daily. Through an outage the
 * last copy serves for a week, after which it is stale and serves nobody.
 */
export function feed<T>(given: FeedOptions<T>): () => Promise<Gathered<Dated<T>>> {
  const options = { ...given, parse: unlessUnchanged(given.parse) };
  let current: { result: Promise<Gathered<Dated<T>>>; until: number } | undefined;
  return () => {
    if (!current || Date.now() >= current.until) {
      const result = (isUrl(options.location) ? loadUrl(options) : loadFile(options)).then((loaded) => {
        current = { result, until: Date.now() + (loaded.state === "found" ? RELOAD_MS : RETRY_MS) };
        return unlessFrozen(options, loaded);
      });
      current = { result, until: Date.now() + RETRY_MS };
    }
    return current.result;
  };
}
