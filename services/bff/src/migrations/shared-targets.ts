import type { Db } from "mongodb";

export const SHARED_TARGETS_MIGRATION = {
  name: "An index that says whether several workspaces watch a target",
  async up(db: Db): Promise<void> {
    await db.collection("assets").createIndex({ "subject.target": 1 });
  },
};
