import type { Db, Document } from "mongodb";

/** A longer queue is reported as this long, so that watching a backlog does not add to it. */
const MOST_COUNTED = 10_000;
const JOBS = ["scan", "personal scan", "mail", "stripe-event"];

export interface QueueState {
  name: string;
  waiting: number;
  /** How long the first in line has been due. */
  ageSeconds: number;
}

type Queue = [name: string, collection: string, dueField: string, filter?: Document];

const QUEUES: Queue[] = [
  ...JOBS.map((name): Queue => [name, "jobs", "nextRunAt", { name, lockedAt: null }]),
  ["check", "assets", "dueAt"],
  ["change", "changes", "dueAt"],
  ["delivery", "deliveries", "dueAt"],
];

/** The work that is due, and that no worker has taken. */
export function queueStates(db: Db): Promise<QueueState[]> {
  const now = new Date();
  return Promise.all(
    QUEUES.map(async ([name, collection, field, filter]) => {
      const [items, due] = [db.collection(collection), { ...filter, [field]: { $lte: now } }];
      const [waiting, first] = await Promise.all([
        items.countDocuments(due, { limit: MOST_COUNTED }),
        items.findOne<Record<string, Date>>(due, { sort: { [field]: 1 }, projection: { [field]: true } }),
      ]);
      return { name, waiting, ageSeconds: (now.getTime() - (first?.[field] ?? now).getTime()) / 1000 };
    }),
  );
}
