import * as z from "zod/mini";
import { TARGET_KINDS } from "../../target/target.ts";
import type { Operation } from "../operation.ts";

export const createScan = {
  id: "create-scan",
  summary: "Start a scan",
  method: "POST",
  path: "/api/v1/scans",
  body: z.object({ kind: z.enum([...TARGET_KINDS, "auto"]), target: z.string() }),
  status: 202,
  response: z.object({ id: z.string() }),
} as const satisfies Operation;
