import type { StoredAsset } from "@watchpost/bff/assets/asset";
import type { Db } from "mongodb";
import { awaitFirstCheck, copySite, makeDue } from "../support/monitored.ts";
import { WATCHPOST } from "../support/program.ts";

export type Copy = Pick<StoredAsset, "_id" | "workspaceId" | "key">;

export const PLAN = { planId: "website.growth", checkHours: 24 };

/** How one release stores monitored sites, as far as a benchmark needs to know. */
export interface Backlog {
  command: string;
  awaitFirstCheck: (db: Db) => Promise<unknown>;
  /** Copies the checked site and its history, so that each check is a monitored site's usual one and not its first. */
  seed: (db: Db, copies: Copy[]) => Promise<void>;
  makeDueAgain: (db: Db) => Promise<void>;
  isAnyDue: (db: Db) => Promise<boolean>;
  countChecked: (db: Db, since: Date) => Promise<number>;
}

export const TODAY: Backlog = {
  command: WATCHPOST,
  awaitFirstCheck,
  async seed(db, copies) {
    const covered = copies.map((copy) => ({ ...copy, cover: { type: "paid" as const, ...PLAN } }));
    await copySite(db, await awaitFirstCheck(db), covered);
    await makeDue(db, { checkHours: PLAN.checkHours });
  },
  makeDueAgain: (db) => makeDue(db, { checkHours: PLAN.checkHours }),
  isAnyDue: async (db) => (await db.collection("schedules").findOne({ dueAt: { $lte: new Date() } })) !== null,
  countChecked: (db, since) =>
    db.collection("assets").countDocuments({
      "cover.planId": PLAN.planId,
      "summary.answeredAt": { $gt: since },
      "summary.failure": { $exists: false },
    }),
};
