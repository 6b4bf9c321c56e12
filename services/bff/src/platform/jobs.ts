import { MongoBackend, MongoChangeStreamNotificationChannel } from "@agendajs/mongo-backend";
import { Agenda } from "agenda";
import type { Db } from "mongodb";
import type { Logger } from "pino";

const COLLECTION = "jobs";

/** The job queue. The change stream wakes a worker at once; polling finds the jobs of one that died. */
export async function openJobs(db: Db, log: Logger): Promise<Agenda> {
  const notificationChannel = new MongoChangeStreamNotificationChannel({ db, collection: COLLECTION });
  const agenda = new Agenda({
    backend: new MongoBackend({ mongo: db, collection: COLLECTION, ensureIndex: false }),
    notificationChannel,
    processEvery: 2000,
    maxConcurrency: Infinity,
    removeOnComplete: true,
  });
  const report = (error: unknown): void => log.error({ err: error }, "The job queue failed");
  notificationChannel.on("error", report);
  agenda.on("error", report).on("fail", (error: Error | string) => report(error));
  await agenda.ready;
  return agenda;
}
