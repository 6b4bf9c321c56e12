import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MongoClient, MongoServerError, type Db } from "mongodb";
import { UserError } from "../exit.ts";

const REPLICA_SET = "watchpost";
const START_MS = 120_000;
const COMMAND_NOT_FOUND = 127;

/**
 * mongod runs in a process group of its own, so that Ctrl-C leaves it up while the server drains. The subshell stops
 * it when our end of its standard input closes, which also happens if we are killed.
 */
const SUPERVISED = 'exec 3<&0; (read _ <&3; kill $$) >/dev/null 2>&1 & exec mongod "$@"';

export interface LocalDatabase {
  uri: string;
  /** Settles if mongod exits without being asked to. */
  lost: Promise<UserError>;
  stop: () => Promise<void>;
}

function uriAt(port: number): string {
  return `mongodb://127.0.0.1:${port}/watchpost?directConnection=true`;
}

async function freePort(preferred: number): Promise<number> {
  const server = createServer().listen(preferred, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch {
    return freePort(0);
  }
  const address = server.address();
  await new Promise((done) => server.close(done));
  return typeof address === "object" && address ? address.port : preferred;
}

async function withAdmin<T>(port: number, work: (admin: Db) => Promise<T>): Promise<T> {
  const client = new MongoClient(uriAt(port), {
    serverSelectionTimeoutMS: 1000,
    connectTimeoutMS: 1000,
    minHeartbeatFrequencyMS: 50,
  });
  try {
    return await work(client.db("admin"));
  } finally {
    await client.close();
  }
}

function isServing(port: number, dbPath: string): Promise<boolean> {
  return withAdmin(port, async (admin) => {
    const { argv } = await admin.command({ getCmdLineOpts: 1 });
    return Array.isArray(argv) && argv.includes(dbPath);
  }).catch(() => false);
}

/** Takes one step towards being the primary. A set that last ran on another port is told its new address. */
async function becomePrimary(admin: Db, port: number): Promise<boolean> {
  const hello = await admin.command({ hello: 1 });
  if (hello.isWritablePrimary === true) return true;
  if (hello.setName) return false;
  const config = { _id: REPLICA_SET, version: 1, members: [{ _id: 0, host: `127.0.0.1:${port}` }] };
  try {
    await admin.command({ replSetInitiate: config });
  } catch (error) {
    if (!(error instanceof MongoServerError) || error.codeName !== "AlreadyInitialized") throw error;
    await admin.command({ replSetReconfig: config, force: true });
  }
  return false;
}

/** Runs a real mongod as a one-node replica set in `dataDir`, or joins the one that is running there already. */
export async function startLocalDatabase(dataDir: string): Promise<LocalDatabase> {
  const dbPath = join(dataDir, "mongodb");
  const [portFile, logFile] = [join(dataDir, "mongodb.port"), join(dataDir, "mongodb.log")];
  await mkdir(dbPath, { recursive: true, mode: 0o700 });
  const lastPort = Number(await readFile(portFile, "utf8").catch(() => "")) || 0;
  const port = await freePort(lastPort);
  if (lastPort && port !== lastPort && (await isServing(lastPort, dbPath))) {
    return { uri: uriAt(lastPort), lost: new Promise(() => undefined), stop: () => Promise.resolve() };
  }

  const flags = [
    ["--dbpath", dbPath, "--logpath", logFile, "--logappend", "--quiet"],
    // A slow query is logged with its values, which would outlive the scan that they belong to.
    ["--slowOpSampleRate", "0"],
    ["--bind_ip", "127.0.0.1", "--port", String(port), "--nounixsocket"],
    ["--replSet", REPLICA_SET, "--oplogSize", "256", "--wiredTigerCacheSizeGB", "0.5"],
    ["--setParameter", "shutdownTimeoutMillisForSignaledShutdown=0"],
  ].flat();
  const child = spawn("/bin/sh", ["-c", SUPERVISED, "mongod", ...flags], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const exited = once(child, "exit");
  const failure = (): UserError =>
    new UserError(
      child.exitCode === COMMAND_NOT_FOUND
        ? "mongod is not on PATH. Start with `npm start`, which installs it, or set MONGODB_URI."
        : `MongoDB stopped or would not start (${child.exitCode ?? child.signalCode ?? "timed out"}). Its log is ${logFile}.`,
    );
  const stop = async (): Promise<void> => {
    child.stdin.destroy();
    await exited;
  };

  const giveUpAt = Date.now() + START_MS;
  while (!(await withAdmin(port, (admin) => becomePrimary(admin, port)).catch(() => false))) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > giveUpAt) {
      const error = failure();
      await stop();
      throw error;
    }
    await sleep(100);
  }
  await writeFile(portFile, String(port));
  return { uri: uriAt(port), lost: exited.then(failure), stop };
}
