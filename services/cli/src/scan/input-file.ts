import { createReadStream } from "node:fs";
import { readErrorCode } from "@watchpost/engine/network/failure";
import { readEnvironment, type Environment } from "@watchpost/engine/settings/environment";
import { ImportError } from "@watchpost/importer/import-error";
import { startListReader } from "@watchpost/importer/import-list";
import { importEnvironment, readImportLimits } from "@watchpost/importer/limits";
import type { ImportedList, ReadOptions } from "@watchpost/importer/list";
import { UserError } from "../exit.ts";

export const inputEnvironment = importEnvironment;

const READ_FAILURES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission was denied",
};

/** Stops as soon as it has more than `mostBytes`, which is enough to refuse the file. */
export async function readUpTo(path: string, mostBytes: number): Promise<Buffer> {
  const stream: AsyncIterable<Buffer> = path === "-" ? process.stdin : createReadStream(path);
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of stream) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > mostBytes) break;
    }
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${READ_FAILURES[readErrorCode(error)] ?? readErrorCode(error)}.`);
  }
  return Buffer.concat(chunks);
}

export type InputReader = (options: ReadOptions) => Promise<ImportedList>;

/** Gets ready to read a list from a text file or a spreadsheet, or from standard input for "-". */
export function openInput(path: string, environment: Environment): InputReader {
  const limits = readImportLimits(readEnvironment(inputEnvironment, environment));
  const readList = startListReader(limits);
  return async (options) => {
    try {
      return await readList({ ...options, bytes: await readUpTo(path, limits.bytes), name: path });
    } catch (error) {
      throw error instanceof ImportError
        ? new UserError(`${path === "-" ? "The input" : path} ${error.predicate}`)
        : error;
    }
  };
}
