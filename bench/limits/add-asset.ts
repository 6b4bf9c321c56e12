import assert from "node:assert/strict";
import type { Visitor } from "./visitor.ts";
import type { World } from "./world.ts";

/** Gives its id. */
export async function addAsset(owner: Visitor, kind: string, target: string, { db }: World): Promise<string> {
  assert.equal((await owner.send("assets", { kind, targets: [target] })).status, 200);
  const workspaceId = await owner.findWorkspaceId();
  return (await db.collection<{ _id: string }>("assets").findOne({ workspaceId, kind }))?._id ?? "";
}
