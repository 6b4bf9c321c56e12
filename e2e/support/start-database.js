import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startLocalDatabase } from "../../services/cli/src/serve/local-database.ts";

/** One real mongod serves the whole run. Each test file makes a database of its own in it. */
export default async function startDatabase() {
  const folder = await mkdtemp(join(tmpdir(), "watchpost-tests-"));
  const { uri, stop } = await startLocalDatabase(folder);
  process.env.TEST_MONGODB_URI = uri;
  globalThis.stopTestDatabase = async () => {
    await stop();
    await rm(folder, { recursive: true });
  };
}
