import { cleanInput } from "@watchpost/contracts/target/clean";
import { writtenTarget } from "@watchpost/contracts/target/written";
import { parseCell, splitCell } from "./cell.ts";
import type { Column, Layout } from "./layout.ts";
import type { Entry, ImportedList, ReadOptions, Row } from "./list.ts";

const MOST_NAMED = 20;

function parseEntries(cell: string, row: number, options: ReadOptions): Entry[] {
  const input = cell.trim();
  const parsed = parseCell(input, options);
  // A list of web addresses reads as one address with a long path.
  const couldBeList = parsed.ok ? /\n|[\s,;|]https?:\/\//.test(input) && !input.includes("?") : /[\s,;|]/.test(input);
  const pieces = couldBeList ? splitCell(input, options) : undefined;
  return pieces?.map((piece) => ({ row, input: piece, ...parseCell(piece, options) })) ?? [{ row, input, ...parsed }];
}

function formatColumn({ at, heading }: Column): string {
  return heading ? `“${heading.slice(0, 80)}”` : String(at + 1);
}

export function formatRowNumbers(rows: Row[]): string {
  const more = rows.length > MOST_NAMED ? ` and ${(rows.length - MOST_NAMED).toLocaleString("en-GB")} more` : "";
  const numbers = rows.slice(0, MOST_NAMED).map(({ number }) => number);
  return `${rows.length === 1 ? "row" : "rows"} ${numbers.join(", ")}${more}`;
}

/** Reads the targets that a layout points to, and says what it passed over. */
export function readEntries(rows: Row[], { column, others, isFlat }: Layout, options: ReadOptions): ImportedList {
  const start = Math.min(column.start, ...(isFlat ? others.map((other) => other.start) : []));
  const list: ImportedList = { entries: [], clients: [], duplicates: 0, notes: [] };
  const seen = new Set<string>();
  const blank: Row[] = [];

  const add = (entry: Entry): void => {
    const key = entry.ok && `${entry.value.kind} ${writtenTarget(entry.value)}`;
    if (key && seen.has(key)) list.duplicates++;
    else list.entries.push(entry);
    if (key) seen.add(key);
  };

  for (const row of rows.slice(start)) {
    const cells = (isFlat ? row.cells : [row.cells[column.at] ?? ""]).filter((cell) => cleanInput(cell));
    if (cells.length === 0) blank.push(row);
    // Exports that were joined together repeat their heading.
    for (const cell of cells)
      if (cleanInput(cell) !== column.heading) parseEntries(cell, row.number, options).forEach(add);
  }

  if (start > 0) list.notes.push(`Passed over as a title or heading: ${formatRowNumbers(rows.slice(0, start))}.`);
  if (blank.length > 0) list.notes.push(`Nothing in column ${formatColumn(column)}: ${formatRowNumbers(blank)}.`);
  for (const other of isFlat ? [] : others.slice(0, MOST_NAMED))
    list.notes.push(
      `Column ${formatColumn(column)} was read. Column ${formatColumn(other)} also has targets, and was not.`,
    );
  return list;
}
