import { setTimeout as sleep } from "node:timers/promises";
import { searchSuffixes } from "@watchpost/bff/assets/suffixes";
import type { Db } from "mongodb";
import { releasedCommand } from "../support/released.ts";
import { PLAN, type Backlog, type Copy } from "./backlog.ts";

type Stored = { _id: string; verdict?: object } & Record<string, unknown>;

async function awaitFirstCheck(db: Db): Promise<Stored> {
  for (;;) {
    const asset = await db
      .collection<Stored>("assets")
      .findOne({ verdict: { $exists: true }, askedAt: { $exists: false } });
    if (asset) return asset;
    await sleep(100);
  }
}

async function seed(db: Db, copies: Copy[]): Promise<void> {
  const real = await awaitFirstCheck(db);
  const now = new Date();
  const entry = await db.collection("history").findOne({ assetId: real._id });
  const insert = (name: string, documents: Stored[]): Promise<unknown> =>
    db.collection<Stored>(name).insertMany(documents);
  await insert(
    "history",
    copies.map(({ _id, workspaceId }) => ({ ...entry, _id, assetId: _id, workspaceId })),
  );
  await insert(
    "assets",
    copies.map((copy) => ({
      ...real,
      ...PLAN,
      ...copy,
      status: "active",
      dueAt: now,
      suffixes: searchSuffixes(copy.key),
      subject: { kind: "website", target: copy.key },
      verdict: { ...real.verdict, entryId: copy._id },
    })),
  );
  const workspaceIds = [...new Set(copies.map(({ workspaceId }) => workspaceId))];
  await insert(
    "rota",
    workspaceIds.map((_id) => ({ _id, turnAt: now, calls: 1, weeklyAt: new Date("9999-01-01") })),
  );
}

/** The release that today's is held against kept an asset, its schedule and its findings in one document. */
export async function releasedBacklog(): Promise<Backlog> {
  return {
    command: await releasedCommand(),
    awaitFirstCheck,
    seed,
    async makeDueAgain(db) {
      await db.collection("assets").updateMany(PLAN, { $set: { dueAt: new Date() } });
      await db.collection("rota").updateMany({}, { $set: { turnAt: new Date() }, $inc: { calls: 1 } });
    },
    isAnyDue: async (db) => (await db.collection("assets").findOne({ dueAt: { $lte: new Date() } })) !== null,
    countChecked: (db, since) =>
      db.collection("assets").countDocuments({ answeredAt: { $gt: since }, failure: { $exists: false } }),
  };
}
