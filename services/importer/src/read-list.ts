import { parseRows } from "./delimited.ts";
import { readEntries } from "./entries.ts";
import { overLimit, unreadable } from "./import-error.ts";
import { betterFirst, detectLayout, SAMPLE_ROWS, type Layout } from "./layout.ts";
import type { ImportedList, ImportJob } from "./list.ts";
import { decodeText } from "./text.ts";
import { isMarkedUpTable, isWorkbook, readSheets, measureWorkbook, type Sheet } from "./workbook.ts";

type LaidOut = Sheet & { layout: Layout };

/** The sheet to read comes first. Throws if it is too long. */
function rankSheets(sheets: Sheet[], job: ImportJob): LaidOut[] {
  const all = sheets
    .filter(({ rows }) => rows.length > 0)
    .map((sheet) => ({ ...sheet, layout: detectLayout(sheet.rows, job) }))
    .toSorted((a, b) => betterFirst(a.layout.column, b.layout.column));
  const [chosen] = all;
  const most = job.limits.rows;
  if (chosen && chosen.rows.length - chosen.layout.column.start > most) throw overLimit(most, "targets");
  return all;
}

/** A vast sheet that holds no targets may stand beside the list. The tops of the sheets then show which is which. */
async function refuseVastSheet(bytes: Buffer, filledRows: number[], job: ImportJob): Promise<void> {
  const most = job.limits.rows;
  const others = filledRows.filter((count) => count <= 2 * (most + SAMPLE_ROWS));
  if (others.length === filledRows.length) return;
  if (others.length === 0) throw overLimit(most, "targets");
  const lastRow = Math.max(...others) + 2 * SAMPLE_ROWS;
  const [chosen] = rankSheets(await readSheets(bytes, lastRow), job);
  if (chosen && chosen.rows.length > lastRow - SAMPLE_ROWS) throw overLimit(most, "targets");
}

async function loadSheets(job: ImportJob): Promise<Sheet[]> {
  const { name, limits } = job;
  const bytes = Buffer.from(job.bytes.buffer, job.bytes.byteOffset, job.bytes.byteLength);
  // Titles and headings do not count towards the limit.
  const mostRows = limits.rows + SAMPLE_ROWS;
  if (isWorkbook(bytes)) {
    await refuseVastSheet(bytes, await measureWorkbook(bytes, limits), job);
    const sheets = await readSheets(bytes);
    // The library's copy of the workbook is most of the heap, which would otherwise go on growing around it.
    globalThis.gc?.();
    return sheets;
  }
  const text = decodeText(bytes);
  return isMarkedUpTable(text) ? readSheets(text) : [{ name, rows: parseRows(text, name, mostRows, job) }];
}

/** Does the work in this process, with no cap on its time or memory. `importList` adds those. */
export async function readList(job: ImportJob): Promise<ImportedList> {
  const most = job.limits.rows;
  const [chosen, ...others] = rankSheets(await loadSheets(job), job);
  const list = chosen && readEntries(chosen.rows, chosen.layout, job);
  if (!chosen || !list?.entries.length) throw unreadable("has no targets in it.");
  if (list.entries.length > most) throw overLimit(most, "targets");
  for (const { name } of others.filter(({ layout }) => layout.column.targets > 0))
    list.notes.push(`Sheet “${chosen.name}” was read. Sheet “${name}” also has targets, and was not.`);
  if (!job.withClients) return list;
  // Its schemas are a third of what the process would load, and most lists have no use for them.
  const { readClients } = await import("./read-clients.ts");
  const { clients, notes } = readClients(chosen.rows, chosen.layout, list.entries);
  return { ...list, clients, notes: [...list.notes, ...notes] };
}
