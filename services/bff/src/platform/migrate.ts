import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Db } from "mongodb";
import { isDuplicateKey } from "./database.ts";
import { StartError } from "./start-error.ts";

const LEASE_MS = 15_000;

export interface Migration {
  version: number;
  name: string;
  /** A crash can make it run again from the start, so it must be safe to repeat. */
  up: (db: Db) => Promise<unknown>;
}

/** Runs `work` in one process at a time. A holder that dies loses the lease within LEASE_MS. */
async function withLease(db: Db, name: string, work: () => Promise<void>): Promise<void> {
  const leases = db.collection<{ _id: string; holder: string; until: Date }>("leases");
  const holder = randomUUID();
  const take = (): Promise<unknown> =>
    leases.updateOne(
      { _id: name, $or: [{ holder }, { until: { $lt: new Date() } }] },
      { $set: { holder, until: new Date(Date.now() + LEASE_MS) } },
      { upsert: true },
    );

  for (;;) {
    try {
      await take();
      break;
    } catch (error) {
      if (!isDuplicateKey(error)) throw error;
      await sleep(100);
    }
  }
  const renewal = setInterval(() => void take().catch(() => undefined), LEASE_MS / 3);
  try {
    await work();
  } finally {
    clearInterval(renewal);
    await leases.deleteOne({ _id: name, holder });
  }
}

/** Applies, in order, the migrations that the database has not had. */
export async function migrate(db: Db, migrations: Migration[]): Promise<void> {
  const applied = db.collection<{ _id: number; name: string; appliedAt: Date }>("migrations");
  await withLease(db, "migrations", async () => {
    const done = await applied.distinct("_id");
    const unknown = done.find((version) => !migrations.some((one) => one.version === version));
    if (unknown !== undefined) {
      throw new StartError(
        `The database has had migration ${unknown}, so a newer release wrote it. Run that release or a later one.`,
      );
    }
    for (const { version, name, up } of migrations.filter((one) => !done.includes(one.version))) {
      await up(db);
      await applied.insertOne({ _id: version, name, appliedAt: new Date() });
    }
  });
}
