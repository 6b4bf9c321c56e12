import type { Migration } from "./platform/migrate.ts";

const EXPIRES = { expireAfterSeconds: 0 };

/** Append only: a migration that has been released never changes. */
export const MIGRATIONS: Migration[] = [
  {
    version: 1,
    name: "Indexes for scans, rate limits, the provider cache and jobs",
    up: (db) =>
      Promise.all([
        db
          .collection("scans")
          .createIndexes([{ key: { expiresAt: 1 }, ...EXPIRES }, { key: { visitor: 1, createdAt: -1 } }]),
        db.collection("rateLimits").createIndex({ expiresAt: 1 }, EXPIRES),
        db.collection("providerCache").createIndex({ expiresAt: 1 }, EXPIRES),
        db.collection("jobs").createIndex({ name: 1, nextRunAt: 1, priority: -1, lockedAt: 1, disabled: 1 }),
        db
          .collection("jobs")
          .createIndex(
            { lastFinishedAt: 1 },
            { expireAfterSeconds: 3600, partialFilterExpression: { nextRunAt: { $type: "null" } } },
          ),
      ]),
  },
];
