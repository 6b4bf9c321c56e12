import type { Db } from "mongodb";
import * as z from "zod";
import { verdict } from "../support/figures.ts";

const statusSchema = z.object({ pid: z.coerce.number(), opcounters: z.record(z.string(), z.number()) });
const statsSchema = z.object({ storageStats: z.object({ size: z.number(), totalIndexSize: z.number() }) });

export async function readDatabaseStatus(db: Db): Promise<{ pid: number; operations: number }> {
  const { pid, opcounters } = statusSchema.parse(await db.admin().command({ serverStatus: 1 }));
  return { pid, operations: Object.values(opcounters).reduce((sum, count) => sum + count) };
}

export async function printStorage(db: Db, count: number): Promise<void> {
  await db.admin().command({ fsync: 1 });
  for (const name of ["assets", "schedules", "findings", "history"]) {
    const cursor = db.collection(name).aggregate([{ $collStats: { storageStats: {} } }]);
    const { size, totalIndexSize } = statsSchema.parse(await cursor.next()).storageStats;
    const kB = (bytes: number): string => `${(bytes / count / 1000).toFixed(1)} kB`;
    verdict(`  In ${name}, for each site`, `${kB(size)}, and ${kB(totalIndexSize)} of indexes`, true);
  }
}
