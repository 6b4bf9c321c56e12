import * as z from "zod/mini";
import { scanEventSchema, scanIdSchema } from "../../scan.ts";
import type { Operation } from "../operation.ts";

/** The reply is a stream of server-sent events, and `response` describes the data of each. */
export const streamScanEvents = {
  id: "stream-scan-events",
  summary: "Follow a scan's progress, from the start or from Last-Event-ID",
  method: "GET",
  path: "/api/v1/scans/:id/events",
  params: z.object({ id: scanIdSchema }),
  status: 200,
  response: scanEventSchema,
} as const satisfies Operation;
