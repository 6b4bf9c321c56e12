import { compositionSchema } from "../../composition.ts";
import type { Operation } from "../operation.ts";

export const getComposition = {
  id: "get-composition",
  summary: "List the remotes that are live, with their routes",
  method: "GET",
  path: "/api/v1/composition",
  status: 200,
  response: compositionSchema,
} as const satisfies Operation;
