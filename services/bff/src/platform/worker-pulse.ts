import type { Collection, Db } from "mongodb";

const EVERY_MS = 10_000;
const ID = { _id: "worker" };

function pulseIn(db: Db): Collection<{ _id: string; seenAt: Date }> {
  return db.collection("deployment");
}

/** Tells the rest of the deployment, for as long as the timer runs, that it has a worker. */
export function startPulse(db: Db): NodeJS.Timeout {
  const beat = (): void =>
    void pulseIn(db)
      .updateOne(ID, { $max: { seenAt: new Date() } }, { upsert: true })
      // A missed beat is the news itself.
      .catch(() => undefined);
  beat();
  return setInterval(beat, EVERY_MS);
}

export async function workerSeenAt(db: Db): Promise<Date | undefined> {
  return (await pulseIn(db).findOne(ID))?.seenAt;
}
