import {
  MongoClient,
  MongoError,
  MongoNetworkError,
  MongoServerError,
  MongoServerSelectionError,
  type Db,
} from "mongodb";
import { StartError } from "./start-error.ts";

const DUPLICATE_KEY = 11_000;

/** Unless the URI says otherwise. By its own defaults the driver takes 40 seconds to give up on a frozen primary. */
const DEFAULTS = {
  appName: "watchpost",
  w: "majority",
  heartbeatFrequencyMS: 2000,
  connectTimeoutMS: 8000,
  serverSelectionTimeoutMS: 10_000,
} as const;

/** For a count or a cache. Losing its last moment in a failover costs less than waiting for every write to be copied. */
export const EXPENDABLE = { writeConcern: { w: 1 } };

export function isOutage(error: unknown): boolean {
  return (
    error instanceof MongoServerSelectionError ||
    error instanceof MongoNetworkError ||
    (error instanceof MongoError && error.hasErrorLabel("RetryableWriteError"))
  );
}

export function isDuplicateKey(error: unknown): boolean {
  return error instanceof MongoServerError && error.code === DUPLICATE_KEY;
}

export async function connectDatabase(uri: string): Promise<{ client: MongoClient; db: Db }> {
  let client: MongoClient | undefined;
  try {
    const unsaid = Object.entries(DEFAULTS).filter(([name]) => !new RegExp(`[?&]${name}=`, "i").test(uri));
    // An optional field that is unset must not come back as null. The same goes for a filter, which then matches more.
    client = new MongoClient(uri, { ignoreUndefined: true, ...Object.fromEntries(unsaid) });
    // The driver's name for "the URI names no database".
    const db = client.db(client.options.dbName === "test" && !/\/test(?:\?|$)/.test(uri) ? "watchpost" : undefined);
    const hello = await db.command({ hello: 1 });
    if (!hello.setName && hello.msg !== "isdbgrid")
      throw new Error("it is not a replica set, which change streams need");
    // Anyone may say hello, so a missing password would show only later.
    await db.listCollections({}, { nameOnly: true, authorizedCollections: false }).toArray();
    return { client, db };
  } catch (error) {
    await client?.close();
    throw new StartError(
      `Cannot use the MongoDB at MONGODB_URI: ${error instanceof Error ? error.message : "unknown error"}.`,
    );
  }
}
