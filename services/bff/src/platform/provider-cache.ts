import type { Cache } from "@watchpost/engine/providers/cache";
import type { Db } from "mongodb";

/** Providers' answers, shared by every worker. */
export function providerCache(db: Db): Cache {
  const entries = db.collection<{ _id: string; value: string; expiresAt: Date }>("providerCache");
  return {
    get: async (key) => (await entries.findOne({ _id: key, expiresAt: { $gt: new Date() } }))?.value,
    set: async (key, value, expiresAt) => {
      await entries.replaceOne({ _id: key }, { value, expiresAt }, { upsert: true });
    },
  };
}
