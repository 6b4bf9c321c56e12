import * as z from "zod/mini";
import { scanIdSchema, scanSchema } from "../../scan.ts";
import type { Operation } from "../operation.ts";

export const getScan = {
  id: "get-scan",
  summary: "Read a scan's state and, once it is done, its report",
  method: "GET",
  path: "/api/v1/scans/:id",
  params: z.object({ id: scanIdSchema }),
  status: 200,
  response: scanSchema,
} as const satisfies Operation;
