import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MongoClient, type Db } from "mongodb";
import { startLocalDatabase } from "../../services/cli/src/serve/local-database.ts";
import { startProgram, WATCHPOST, type Program } from "./program.ts";

export interface BenchSite {
  url: string;
  db: Db;
  uri: string;
  /** What another command needs to work on the same data. */
  env: NodeJS.ProcessEnv;
  server: Program;
}

/** Every request of a benchmark comes from one address. */
export const UNTHROTTLED = { LIMIT_SCANS_PER_ADDRESS: "1000000", LIMIT_SCANS_PER_TARGET: "1000000" };

/** Runs `watchpost serve` on a database of its own for as long as `work` takes. */
export async function withSite(
  settings: NodeJS.ProcessEnv,
  work: (site: BenchSite) => Promise<void>,
  flags: string[] = [],
  command = WATCHPOST,
): Promise<void> {
  const stack = new AsyncDisposableStack();
  try {
    const folder = stack.adopt(await mkdtemp(join(tmpdir(), "watchpost-bench-")), (one) =>
      rm(one, { recursive: true }),
    );
    const env = { PATH: process.env.PATH, PORT: "0", DATA_DIR: folder, ...settings };
    const starting = startProgram([command, "serve", ...flags], { env, ready: /is ready at/ });
    const server = stack.adopt(await starting, (one) => one.stop());
    const { uri } = stack.adopt(await startLocalDatabase(folder), (one) => one.stop());
    const client = stack.adopt(new MongoClient(uri, { ignoreUndefined: true }), (one) => one.close());
    await work({ url: server.line.split(" ").at(-1) ?? "", db: client.db(), uri, env, server });
  } finally {
    await stack.disposeAsync();
  }
}
