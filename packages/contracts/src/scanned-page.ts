import * as z from "zod/mini";
import { pageSignSchema, paymentPageSchema } from "./site-contents.ts";

/** What a page is for, in the order in which a scan takes them. */
export const PAGE_ROLES = ["home", "checkout", "basket", "sign-in", "account", "contact", "other"] as const;
export type PageRole = (typeof PAGE_ROLES)[number];

export const scannedPageSchema = z.object({
  /** Its query is kept only where that names the page, and is otherwise `?…`. */
  url: z.string(),
  status: z.number(),
  /** Absent for `other`, and in a quick scan. */
  role: z.optional(z.enum(PAGE_ROLES)),
  /** Only some of it was seen, so it proves nothing to be absent. */
  isPartial: z.optional(z.boolean()),
  /** Present for a checkout, or a page that takes payments: what must not change unnoticed, without the values that always do. */
  payment: z.optional(paymentPageSchema),
  sign: z.optional(pageSignSchema),
});
export type ScannedPage = z.infer<typeof scannedPageSchema>;
