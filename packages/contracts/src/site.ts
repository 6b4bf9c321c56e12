import * as z from "zod/mini";
import { compositionSchema } from "./composition.ts";
import { viewerSchema } from "./viewer.ts";

/** Facts about this deployment. Screens and legal pages state these instead of assuming them. */
const siteSchema = z.object({
  productName: z.string(),
  company: z.optional(z.string()),
  supportEmail: z.optional(z.string()),
  supportPhone: z.optional(z.string()),
  reportHours: z.number(),
  scanner: z.object({
    userAgent: z.string(),
    seconds: z.number(),
    requests: z.number(),
    ports: z.array(z.number()),
    blocklists: z.array(z.string()),
    /** The bounds of a full or owner's scan. Absent where there is no browser to run one. */
    deep: z.optional(z.object({ seconds: z.number(), requests: z.number(), pages: z.number() })),
  }),
  accounts: z.optional(
    z.object({
      reportDays: z.number(),
      proofDays: z.number(),
      phoneProofDays: z.number(),
      canText: z.boolean(),
      /** Where a code in a bio can be read. */
      places: z.array(z.object({ id: z.string(), label: z.string() })),
    }),
  ),
  /** The outside services that are set up here for addresses, numbers and handles, and what each is sent. */
  recipients: z.optional(z.array(z.object({ name: z.string(), gets: z.string() }))),
  /** The limits on a list of targets, and where a number with no country code is from. */
  lists: z.optional(
    z.object({ bytes: z.number(), rows: z.number(), perOrder: z.number(), region: z.optional(z.string()) }),
  ),
  monitoring: z.optional(z.object({ historyDays: z.number() })),
  /** Where staff work, if that is not this origin. */
  staffOrigin: z.optional(z.string()),
  demoTargets: z.optional(z.array(z.string())),
  demoInboxUrl: z.optional(z.string()),
});
export type Site = z.infer<typeof siteSchema>;

/** What the BFF writes into the HTML, so that the first screen needs no further request. */
export const bootSchema = z.object({
  site: siteSchema,
  composition: compositionSchema,
  viewer: z.optional(viewerSchema),
});
export type Boot = z.infer<typeof bootSchema>;
