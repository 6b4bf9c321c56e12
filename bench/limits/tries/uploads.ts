import assert from "node:assert/strict";
import { importedListSchema } from "@watchpost/contracts/imported-list";
import { numbered, refusal } from "../expect.ts";
import type { Answer } from "../visitor.ts";
import { workbookFile, type Run } from "../workbook-file.ts";
import type { World } from "../world.ts";

const MEGABYTE = 1024 * 1024;
const ROWS = 50_000;
/** The reader has 15 seconds of its own, and looking its names up has 8. */
const READING_SECONDS = 25;
/** A vast workbook is refused from its size, before any row is read. */
const VAST_SECONDS = 2;

/** Each row is a site, and then `rest`. */
function sheet(count: number, rest: string): Run[] {
  const first = (at: number): string => `<c t="str"><v>shop${at}.test</v></c>`;
  return [[numbered(count, (at) => `<row r="${at + 1}">${first(at)}${rest}</row>`), 1]];
}

export async function tryUploads({ attempt, visitor }: World): Promise<void> {
  /** The bytes are copied now, so that the copying is not timed. */
  const prepareUpload = (file: Buffer): (() => Promise<Answer>) => {
    const blob = new Blob([new Uint8Array(file)], { type: "application/octet-stream" });
    return () => visitor().send("imports/website", blob);
  };
  const works = (what: string, upload: () => Promise<Answer>, count: number): Promise<void> =>
    attempt(what, READING_SECONDS, async () => {
      const { status, body } = await upload();
      assert.equal(status, 200, String(body.detail));
      const { targets, badRows } = importedListSchema.parse(body);
      // The lab has none of these sites, so those that are looked up are bad rows.
      assert.equal(targets.length + badRows.length, count);
      assert.equal(targets.at(-1), `https://shop${count - 1}.test/`);
      return `${count} rows`;
    });
  const isRefused = (what: string, seconds: number, file: Buffer, naming: RegExp): Promise<void> => {
    const upload = prepareUpload(file);
    return attempt(what, seconds, async () => refusal(await upload(), 413, naming));
  };

  const padded = numbered(ROWS, (at) => `${`shop${at}.test,`.padEnd(208, "note ")}\n`);
  await works("A CSV of 9.97 MB and 50,000 rows", prepareUpload(Buffer.from(`Website,Note\n${padded}`)), ROWS);
  await isRefused("A file of 100 MB", 3, Buffer.alloc(100 * MEGABYTE, "a"), /limit of 10,485,760 bytes/);
  const many = Buffer.from(numbered(700_000, (at) => `s${at}.test\n`));
  await isRefused("A text file of 700,000 rows", 5, many, /limit of 50,000 targets/);
  await isRefused(
    "A workbook of 500,000 rows",
    VAST_SECONDS,
    workbookFile(sheet(500_000, "")),
    /limit of 50,000 targets/,
  );

  const note = `<c t="str"><v>${"note ".repeat(400)}</v></c>`;
  await works("A workbook of 50,000 rows, 99 MB unpacked", prepareUpload(workbookFile(sheet(ROWS, note))), ROWS);
  const gigabyte: Run[] = [[" ".repeat(MEGABYTE), 1024]];
  await isRefused(
    "A workbook of 1 GB unpacked",
    VAST_SECONDS,
    workbookFile(gigabyte),
    /104,857,600 bytes once it is unpacked/,
  );
  await isRefused(
    "The same, which claims to be 1 kB",
    VAST_SECONDS,
    workbookFile(gigabyte, 1000),
    /once it is unpacked/,
  );
  const cells = workbookFile(sheet(ROWS, "<c><v>1</v></c>".repeat(130)));
  await isRefused(
    "A workbook of 6.5 million cells, 96 MB unpacked",
    VAST_SECONDS,
    cells,
    /limit of 3,000,000 filled cells/,
  );
}
