import type { CellObject, WorkBook, WorkSheet } from "@e965/xlsx";
import { cleanInput } from "@watchpost/contracts/target/clean";
import { ImportError, overLimit, unreadable } from "./import-error.ts";
import type { ImportLimits } from "./limits.ts";
import type { Row } from "./list.ts";

export interface Sheet {
  name: string;
  rows: Row[];
}

function startsWith(bytes: Uint8Array, hex: string): boolean {
  return Buffer.from(hex, "hex").every((byte, at) => bytes[at] === byte);
}

export function isZip(bytes: Uint8Array): boolean {
  return startsWith(bytes, "504b0304");
}

/** The reader makes something of any bytes, so it is given only those that start as a spreadsheet does. */
export function isWorkbook(bytes: Buffer): boolean {
  return isZip(bytes) || startsWith(bytes, "d0cf11e0a1b11ae1");
}

/** Many sites' "export to Excel" is an HTML table or Excel's old XML, under the name .xls. */
export function isMarkedUpTable(text: string): boolean {
  return /^\s*</.test(text) && /<(?:table|Workbook)[\s>]/i.test(text);
}

/** Counts what comes out, since an archive can understate its sizes. */
async function refuseIfTooBig(bytes: Buffer, most: number): Promise<void> {
  const { fromBufferPromise } = await import("yauzl");
  const archive = await fromBufferPromise(bytes, { validateEntrySizes: false });
  let total = 0;
  const refuseIfOver = (more: number): void => {
    if (total + more > most) throw overLimit(most, "bytes once it is unpacked");
  };
  for await (const entry of archive.eachEntry()) {
    // The reader sets aside as much as is stated, whatever comes.
    refuseIfOver(entry.uncompressedSize);
    for await (const chunk of await archive.openReadStreamPromise(entry)) {
      refuseIfOver(Buffer.byteLength(chunk));
      total += Buffer.byteLength(chunk);
    }
  }
}

/** A number is read whole, not as its format shows it, which may be 4.47E+11. */
function textIn(cell: CellObject | undefined): string {
  if (cell?.t === "e") return cell.w ?? "#N/A";
  const value = cell?.v ?? "";
  return value instanceof Date && !Number.isNaN(value.getTime()) ? value.toISOString() : String(value);
}

function rowsOf(sheet: WorkSheet | undefined): Row[] {
  const grid: (CellObject | undefined)[][] = sheet?.["!data"] ?? [];
  return grid.flatMap((row, at) => {
    const cells = Array.from(row, textIn);
    return cells.some((cell) => cleanInput(cell)) ? [{ number: at + 1, cells }] : [];
  });
}

async function open(source: Buffer | string, limits: ImportLimits): Promise<WorkBook> {
  try {
    if (typeof source !== "string" && isZip(source)) await refuseIfTooBig(source, limits.unpackedBytes);
    const { read } = await import("@e965/xlsx");
    const lean = { cellFormula: false, cellHTML: false, cellText: false };
    const type = typeof source === "string" ? "string" : "buffer";
    return read(source, { ...lean, type, dense: true, raw: true, cellDates: true });
  } catch (error) {
    if (error instanceof ImportError) throw error;
    throw unreadable(
      /password|encrypt/i.test(String(error))
        ? "has a password. Save a copy without one."
        : "is not a text file or a spreadsheet that we can open. It may be damaged. Save it again as .xlsx or .csv.",
    );
  }
}

/** The sheets that are not hidden, in their order. */
export async function sheetsOf(source: Buffer | string, limits: ImportLimits): Promise<Sheet[]> {
  const book = await open(source, limits);
  return book.SheetNames.flatMap((name, at) =>
    book.Workbook?.Sheets?.[at]?.Hidden ? [] : { name, rows: rowsOf(book.Sheets[name]) },
  );
}
