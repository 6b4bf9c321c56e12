import * as z from "zod/mini";
import { compositionSchema } from "../../composition.ts";
import { RELEASE_REPORTS_PATH } from "../../page-names.ts";
import { defineOperation } from "../operation.ts";

export const getComposition = defineOperation({
  id: "get-composition",
  summary: "List the remotes that are live, with their routes",
  method: "GET",
  path: "/api/v1/composition",
  response: compositionSchema,
});

export const reportRelease = defineOperation({
  id: "report-release",
  summary: "Say how a release fared in this browser",
  method: "POST",
  path: RELEASE_REPORTS_PATH,
  body: z.object({
    name: z.string(),
    version: z.string(),
    outcome: z.enum(["loaded", "load-failed", "render-failed"]),
  }),
  status: 202,
});

export type ReleaseReport = z.infer<typeof reportRelease.body>;
