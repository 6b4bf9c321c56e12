import { createReadStream } from "node:fs";
import { cleanInput } from "@watchpost/contracts/target/clean";
import { errorCodeOf } from "@watchpost/engine/network/failure";
import { readEnvironment, wholeNumber, type Environment } from "@watchpost/engine/settings/environment";
import * as z from "zod";
import { UserError } from "../exit.ts";

export const inputEnvironment = z.object({
  LIMIT_UPLOAD_BYTES: wholeNumber.default(10 * 1024 * 1024),
  LIMIT_UPLOAD_ROWS: wholeNumber.default(50_000),
});

const READ_FAILURES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission was denied",
};

async function readUpTo(path: string, mostBytes: number): Promise<Buffer> {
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
    throw new UserError(`Cannot read ${path}: ${READ_FAILURES[errorCodeOf(error)] ?? errorCodeOf(error)}.`);
  }
  if (length > mostBytes)
    throw new UserError(`${path} is over the limit of ${mostBytes.toLocaleString("en-GB")} bytes.`);
  return Buffer.concat(chunks);
}

function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : "utf-8";
}

function decode(bytes: Buffer): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** Reads one target a line, however an editor saved the file. Blank lines, and comments after a #, are skipped. */
export async function readTargets(path: string, environment: Environment): Promise<string[]> {
  const limits = readEnvironment(inputEnvironment, environment);
  const bytes = await readUpTo(path, limits.LIMIT_UPLOAD_BYTES);
  // Some Windows tools end a file with Ctrl-Z.
  const text = decode(bytes).replace("\u001a", "");
  if (text.includes("\0")) throw new UserError(`${path} is not a text file. Save it as text, with one target a line.`);

  const lines = text
    .split(/\r\n|[\r\n\u0085\u2028]/)
    .map((line) => line.trim())
    .filter((line) => cleanInput(line) && !line.startsWith("#"));
  if (lines.length > limits.LIMIT_UPLOAD_ROWS) {
    throw new UserError(`${path} is over the limit of ${limits.LIMIT_UPLOAD_ROWS.toLocaleString("en-GB")} targets.`);
  }
  if (lines.length === 0) throw new UserError(`${path} has no targets in it.`);
  return lines;
}
