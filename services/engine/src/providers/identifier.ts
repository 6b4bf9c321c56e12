import * as z from "zod";

/** A provider's id for something. It goes into a report unaltered, as the id of a question, so it must be safe as it is. */
export const identifierSchema = z.string().regex(/^\P{C}{1,300}$/u);
