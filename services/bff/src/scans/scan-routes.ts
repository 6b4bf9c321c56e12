import { setMaxListeners } from "node:events";
import { Readable } from "node:stream";
import { createScan } from "@watchpost/contracts/api/operations/create-scan";
import { getScan } from "@watchpost/contracts/api/operations/get-scan";
import { listScans } from "@watchpost/contracts/api/operations/list-scans";
import { streamScanEvents } from "@watchpost/contracts/api/operations/stream-scan-events";
import { pathOf } from "@watchpost/contracts/api/operation";
import type { FastifyReply } from "fastify";
import * as z from "zod";
import { ProblemError } from "../http/problems.ts";
import { addressOf, limitPerMinute } from "../http/rate-limits.ts";
import { PROBLEM_RESPONSE, routeOf, type App } from "../http/route.ts";
import { keepVisitor, visitorOf } from "../http/visitor.ts";
import type { Services } from "../services.ts";
import { admitTarget, limitKeyOf } from "./admit-target.ts";
import { eventStream, isOver } from "./event-stream.ts";
import { ScanChanges } from "./scan-changes.ts";
import { enqueueScan } from "./scan-job.ts";
import { ScanStore, type StoredScan } from "./scan-store.ts";
import { summaryOf, viewOf } from "./scan-view.ts";

const eventsSchema = {
  ...routeOf(streamScanEvents).schema,
  headers: z.looseObject({ "last-event-id": z.coerce.number().int().min(0).default(0) }),
  response: {
    200: { description: "Server-sent events", content: { "text/event-stream": { schema: streamScanEvents.response } } },
    204: z.undefined().describe("The scan is over, and the client has every event"),
    default: PROBLEM_RESPONSE,
  },
};

export function addScanRoutes(app: App, services: Services): void {
  const { db, jobs, log, settings } = services;
  const { reportHours, scansPerAddress, scansPerTarget } = settings.limits;
  const store = new ScanStore(db);
  const countAddress = limitPerMinute(app, { most: scansPerAddress, what: "scans a minute from one address" });
  const countTarget = limitPerMinute(app, { most: scansPerTarget, what: "scans a minute of one target" });

  const scanAt = async (id: string): Promise<StoredScan> => {
    const scan = await store.find(id);
    if (scan) return scan;
    throw new ProblemError(
      404,
      "scan-not-found",
      `There is no such report. Reports are deleted after ${reportHours} hours.`,
    );
  };

  app.route({
    ...routeOf(createScan),
    onRequest: (request) => countAddress(request, addressOf(request)),
    async handler(request, reply) {
      const target = await admitTarget(services, request.body.kind, request.body.target);
      await countTarget(request, limitKeyOf(target));
      const id = await store.create(target, keepVisitor(request, reply), reportHours);
      await enqueueScan(jobs, id);
      return reply.code(createScan.status).header("location", pathOf(getScan, { id })).send({ id });
    },
  });

  app.route({
    ...routeOf(listScans),
    async handler(request) {
      const visitor = visitorOf(request);
      return { scans: visitor ? (await store.recentReports(visitor)).map(summaryOf) : [] };
    },
  });

  app.route({ ...routeOf(getScan), handler: async ({ params }) => viewOf(await scanAt(params.id)) });

  const changes = new ScanChanges(db, log);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  changes.open();
  // Open streams would hold the server up. Browsers reconnect to another, and resume.
  app.addHook("preClose", async () => {
    closing.abort();
    await changes.close();
  });

  app.get(
    streamScanEvents.path,
    { schema: eventsSchema, exposeHeadRoute: false },
    async ({ params, headers }, reply) => {
      const scan = await scanAt(params.id);
      const after = headers["last-event-id"];
      if (isOver(scan) && after >= scan.events.length) return reply.code(204).send(undefined);
      const events = Readable.from(eventStream({ store, changes, id: params.id, after, signal: closing.signal }));
      // The schema describes one event, and what is sent is a stream of them.
      const untyped: FastifyReply = reply;
      return untyped.type("text/event-stream").headers({ "x-accel-buffering": "no", connection: "close" }).send(events);
    },
  );
}
