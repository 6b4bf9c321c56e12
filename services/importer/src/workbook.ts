import type { CellObject, WorkBook, WorkSheet } from "@e965/xlsx";
import { cleanInput } from "@watchpost/contracts/target/clean";
import { countFilledRows } from "./archive.ts";
import { ImportError, unreadable } from "./import-error.ts";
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

/** A number is read whole, not as its format shows it, which may be 4.47E+11. */
function readCell(cell: CellObject | undefined): string {
  if (cell?.t === "e") return cell.w ?? "#N/A";
  const value = cell?.v ?? "";
  return value instanceof Date && !Number.isNaN(value.getTime()) ? value.toISOString() : String(value);
}

function readRows(sheet: WorkSheet | undefined): Row[] {
  const grid: (CellObject | undefined)[][] = sheet?.["!data"] ?? [];
  const rows: Row[] = [];
  // A grid has holes where rows are empty. Each row is let go once it is read, so that the sheet is not held twice.
  grid.forEach((row, at) => {
    const cells = Array.from(row, readCell);
    if (cells.some((cell) => cleanInput(cell))) rows.push({ number: at + 1, cells });
    grid[at] = [];
  });
  return rows;
}

function refuseAsUnreadable(error: unknown): never {
  if (error instanceof ImportError) throw error;
  throw unreadable(
    /password|encrypt/i.test(String(error))
      ? "has a password. Save a copy without one."
      : "is not a text file or a spreadsheet that we can open. It may be damaged. Save it again as .xlsx or .csv.",
  );
}

async function open(source: Buffer | string, sheetRows: number): Promise<WorkBook> {
  const { read } = await import("@e965/xlsx");
  const lean = { cellFormula: false, cellHTML: false, cellText: false };
  const type = typeof source === "string" ? "string" : "buffer";
  return read(source, { ...lean, type, sheetRows, dense: true, raw: true, cellDates: true });
}

/** Refuses a workbook from its size. Gives roughly how many filled rows each sheet has, if its format tells. */
export async function measureWorkbook(bytes: Buffer, limits: ImportLimits): Promise<number[]> {
  return isZip(bytes) ? countFilledRows(bytes, limits).catch(refuseAsUnreadable) : [];
}

/** The sheets that are not hidden, in their order: whole, or down to `lastRow`. Bytes must have passed `measureWorkbook`. */
export async function readSheets(source: Buffer | string, lastRow = 0): Promise<Sheet[]> {
  const book = await open(source, lastRow).catch(refuseAsUnreadable);
  return book.SheetNames.flatMap((name, at) =>
    book.Workbook?.Sheets?.[at]?.Hidden ? [] : { name, rows: readRows(book.Sheets[name]) },
  );
}
