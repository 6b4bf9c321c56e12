import { overLimit } from "./import-error.ts";
import type { ImportLimits } from "./limits.ts";

const SHEET_FILE = /(?:^|\/)worksheets\/[^/]+\.xml$|^content\.xml$/i;
/** In an .xlsx or an .ods: the start of a sheet, of a row, or of a value that is not empty. */
const MARKS = /<(?:\w+:)?(?:(sheetData|table)[ >]|((?:table-)?row)[ >]|v>[^<]|is>|p>[^<])/g;

/** It counts what comes out of an archive, which can understate its sizes, and keeps none of it. */
class SizeCounter {
  /** For each sheet, the rows that hold a value. */
  readonly rows: number[] = [];
  readonly #limits: ImportLimits;
  #bytes = 0;
  #cells = 0;
  #isRowCounted = false;

  constructor(limits: ImportLimits) {
    this.#limits = limits;
  }

  refuseIfOver(moreBytes: number): void {
    const { unpackedBytes } = this.#limits;
    if (this.#bytes + moreBytes > unpackedBytes) throw overLimit(unpackedBytes, "bytes once it is unpacked");
  }

  /** A mark that is split between two chunks is missed, which only makes a count a little low. */
  add(chunk: Buffer, isSheet: boolean): void {
    this.refuseIfOver(chunk.length);
    this.#bytes += chunk.length;
    if (!isSheet) return;
    const text = chunk.toString("latin1");
    for (let mark = MARKS.exec(text); mark; mark = MARKS.exec(text)) {
      if (mark[1]) this.rows.push(0);
      else if (mark[2]) this.#isRowCounted = false;
      else this.#addCell();
    }
    if (this.#cells > this.#limits.cells) throw overLimit(this.#limits.cells, "filled cells");
  }

  #addCell(): void {
    this.#cells++;
    if (!this.#isRowCounted) this.rows.push((this.rows.pop() ?? 0) + 1);
    this.#isRowCounted = true;
  }
}

/** Refuses a workbook that unpacks to too much or has too many cells. Gives roughly how many filled rows each sheet has. */
export async function countFilledRows(bytes: Buffer, limits: ImportLimits): Promise<number[]> {
  const { fromBufferPromise } = await import("yauzl");
  const archive = await fromBufferPromise(bytes, { validateEntrySizes: false });
  const counter = new SizeCounter(limits);
  for await (const entry of archive.eachEntry()) {
    // The reader sets aside as much as is stated, whatever comes.
    counter.refuseIfOver(entry.uncompressedSize);
    const isSheet = SHEET_FILE.test(entry.fileName);
    const chunks: AsyncIterable<Buffer> = await archive.openReadStreamPromise(entry);
    for await (const chunk of chunks) counter.add(chunk, isSheet);
  }
  return counter.rows.filter((count) => count > 0);
}
