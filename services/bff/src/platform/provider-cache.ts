import { promisify } from "node:util";
import zlib from "node:zlib";
import type { Cache } from "@watchpost/engine/providers/cache";
import DataLoader from "dataloader";
import { Binary, type Db } from "mongodb";
import { BlockCounter } from "./block-counter.ts";
import { EXPENDABLE } from "./database.ts";
import type { Keyring } from "./keyring.ts";
import { fromNow, HOUR_MS } from "./time.ts";
import { currentTrace } from "./traces.ts";

const PURPOSE = "provider cache";
/** Only a public feed is ever this long, and a document holds 16 MB at most. */
const PACKED_FROM = 4_000_000;
const MOST_READ_AT_ONCE = 100;

interface Entry {
  _id: string;
  sealed?: string;
  packed?: Binary;
  count?: number;
  trace?: string;
  expiresAt: Date;
}

/** Providers' answers, shared by every worker. An answer can be about a person, so it is encrypted under a keyed name. */
export function providerCache(db: Db, keyring: Keyring): Cache {
  const entries = db.collection<Entry>("providerCache", EXPENDABLE);
  // A scan's collectors all start together, so their first reads go as one.
  const reader = new DataLoader<string, Entry | undefined>(
    async (ids) => {
      const found = await entries.find({ _id: { $in: [...ids] }, expiresAt: { $gt: new Date() } }).toArray();
      return ids.map((id) => found.find(({ _id }) => _id === id));
    },
    { cache: false, maxBatchSize: MOST_READ_AT_ONCE },
  );
  const counter = new BlockCounter(async (key, amount, expiresAt) => {
    const entry = await entries.findOneAndUpdate(
      { _id: key },
      { $inc: { count: amount }, $set: { expiresAt } },
      { upsert: true, returnDocument: "after" },
    );
    return entry?.count ?? 0;
  });
  return {
    async get(key) {
      const entry = await reader.load(keyring.pseudonym(PURPOSE, key));
      if (entry?.packed) return (await promisify(zlib.gunzip)(entry.packed.value())).toString();
      return entry?.sealed && keyring.decrypt(PURPOSE, entry.sealed);
    },
    async set(key, value, expiresAt) {
      const stored =
        value.length < PACKED_FROM
          ? { sealed: keyring.encrypt(PURPOSE, value) }
          : { packed: new Binary(await promisify(zlib.gzip)(value)) };
      // Feeds and registrations are kept for longer, and are about nobody.
      const trace = expiresAt <= fromNow(HOUR_MS) ? currentTrace() : undefined;
      await entries.replaceOne(
        { _id: keyring.pseudonym(PURPOSE, key) },
        { ...stored, trace, expiresAt },
        { upsert: true },
      );
    },
    counted: async (key) => (await entries.findOne({ _id: key }))?.count ?? 0,
    count: (key, expiresAt) => counter.count(key, expiresAt),
  };
}

export async function forgetCachedAnswers(db: Db, traces: string[]): Promise<void> {
  await db.collection("providerCache").deleteMany({ trace: { $in: traces } });
}
