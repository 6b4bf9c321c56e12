import { mkdtemp, rm, statfs } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MongoClient } from "mongodb";
import { startLocalDatabase } from "../../services/cli/src/serve/local-database.ts";

const ROOM_BYTES = 4e9;

/** Making a database's files is most of what a test costs, and is far quicker in memory. */
async function fastFolder() {
  const memory = await statfs("/dev/shm").catch(() => undefined);
  return memory && memory.bavail * memory.bsize > ROOM_BYTES ? "/dev/shm" : tmpdir();
}

/** One real mongod serves the whole run. Each test file makes a database of its own in it. */
export default async function startDatabase() {
  const folder = await mkdtemp(join(await fastFolder(), "watchpost-tests-"));
  const { uri, stop } = await startLocalDatabase(folder);
  // Tests move their clocks, and the kept data is old. Neither should race MongoDB's own.
  const client = new MongoClient(uri);
  await client.db("admin").command({ setParameter: 1, ttlMonitorEnabled: false });
  await client.close();
  process.env.TEST_MONGODB_URI = uri;
  globalThis.stopTestDatabase = async () => {
    await stop();
    await rm(folder, { recursive: true });
  };
}
