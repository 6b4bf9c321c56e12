import type { Collection, Db } from "mongodb";

const ID = { _id: "backup" };

function noteIn(db: Db): Collection<{ _id: string; madeAt: Date }> {
  return db.collection("deployment");
}

export async function noteBackup(db: Db, madeAt: Date): Promise<void> {
  await noteIn(db).updateOne(ID, { $max: { madeAt } }, { upsert: true });
}

export async function lastBackupAt(db: Db): Promise<Date | undefined> {
  return (await noteIn(db).findOne(ID))?.madeAt;
}
