import * as z from "zod";

const wholeNumber = z.coerce
  .number({ error: "must be a whole number" })
  .int("must be a whole number")
  .positive("must be above 0");
const MEBIBYTE = 1024 * 1024;

export const importEnvironment = z.object({
  LIMIT_UPLOAD_BYTES: wholeNumber.default(10 * MEBIBYTE),
  LIMIT_UPLOAD_ROWS: wholeNumber.default(50_000),
  LIMIT_UPLOAD_CELLS: wholeNumber.default(3_000_000),
  LIMIT_UPLOAD_UNPACKED_BYTES: wholeNumber.default(100 * MEBIBYTE),
  LIMIT_IMPORT_MS: wholeNumber.default(15_000),
  LIMIT_IMPORT_MEMORY_BYTES: wholeNumber.default(512 * MEBIBYTE),
});

export type ImportLimits = Record<"bytes" | "rows" | "cells" | "unpackedBytes" | "ms" | "memoryBytes", number>;

export function readImportLimits(env: z.infer<typeof importEnvironment>): ImportLimits {
  return {
    bytes: env.LIMIT_UPLOAD_BYTES,
    rows: env.LIMIT_UPLOAD_ROWS,
    cells: env.LIMIT_UPLOAD_CELLS,
    unpackedBytes: env.LIMIT_UPLOAD_UNPACKED_BYTES,
    ms: env.LIMIT_IMPORT_MS,
    memoryBytes: env.LIMIT_IMPORT_MEMORY_BYTES,
  };
}
