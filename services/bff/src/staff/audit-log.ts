import { createHmac } from "node:crypto";
import type { Paged } from "@watchpost/contracts/paging";
import type { auditEntrySchema } from "@watchpost/contracts/staff";
import type { Collection, Db } from "mongodb";
import type * as z from "zod";
import type { Keyring, SecretKey } from "../platform/keyring.ts";
import { literally } from "../platform/literal.ts";
import { pageOf } from "../platform/paging.ts";
import { randomId } from "../platform/random-id.ts";
import { StaffStore } from "./staff-store.ts";

export const OPERATOR = "command line";

type AuditEntry = z.infer<typeof auditEntrySchema>;

interface Facts {
  _id: string;
  at: Date;
  /** A staff member's id, or words for anyone else. */
  actor: string;
  action: string;
  about: string;
}
type StoredEntry = Facts & { keyId: string; seal: string };

function sealOf({ _id, at, actor, action, about }: Facts, { secret }: SecretKey): string {
  return createHmac("sha256", secret)
    .update(JSON.stringify([_id, at, actor, action, about]))
    .digest("base64url");
}

/** No entry can be changed or removed through it. Each entry is sealed, so that one that is edited in the database shows it. */
export class AuditLog {
  readonly #db: Db;
  readonly #entries: Collection<StoredEntry>;
  readonly #keys: SecretKey[];

  constructor({ db, keyring }: { db: Db; keyring: Keyring }) {
    this.#db = db;
    this.#entries = db.collection("audit");
    this.#keys = keyring.namedKeys("audit");
  }

  async add(actor: string, action: string, about = ""): Promise<void> {
    const [facts, [key]] = [{ _id: randomId(), at: new Date(), actor, action, about }, this.#keys];
    if (!key) throw new Error("A keyring needs a key");
    await this.#entries.insertOne({ ...facts, keyId: key.id, seal: sealOf(facts, key) });
  }

  /** Seals with the current key each entry whose older seal is intact, and gives how many that was. */
  async reseal(): Promise<number> {
    const [current, ...older] = this.#keys;
    let moved = 0;
    for await (const entry of this.#entries.find({ keyId: { $in: older.map(({ id }) => id) } })) {
      const key = older.find(({ id }) => id === entry.keyId);
      if (!current || !key || sealOf(entry, key) !== entry.seal) continue;
      await this.#entries.updateOne({ _id: entry._id }, { $set: { keyId: current.id, seal: sealOf(entry, current) } });
      moved++;
    }
    return moved;
  }

  async search(text: string, page: string | undefined): Promise<Paged<AuditEntry>> {
    const names = new Map((await new StaffStore(this.#db).all()).map(({ _id, email }) => [_id, email]));
    const actors = [...names].flatMap(([id, email]) => (email.includes(text.toLowerCase()) ? id : []));
    const like = literally(text);
    const filter = text
      ? { $or: [{ actor: { $in: actors } }, { actor: like }, { action: like }, { about: like }] }
      : {};
    return pageOf(this.#entries, filter, { sort: { at: -1 }, page }, (entry): AuditEntry => {
      const { _id: id, at, actor, action, about, keyId, seal } = entry;
      const key = this.#keys.find((one) => one.id === keyId);
      const state = key ? (sealOf(entry, key) === seal ? "intact" : "altered") : "unknown";
      return { id, at: at.toISOString(), who: names.get(actor) ?? actor, action, about, seal: state };
    });
  }
}
