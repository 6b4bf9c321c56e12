import type { Verdict } from "../judging/check.ts";

/** For a check that found nothing in a page of which only the start was read. */
export const PARTLY_READ: Verdict = {
  status: "not-checked",
  summary: "Only part of the page could be read. Nothing was wrong in that part, but we cannot speak for the rest.",
};
