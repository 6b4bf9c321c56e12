// Times `watchpost scan --parse-only --input` on 50,000 rows, beside the last release, and adds up the peak memory of it
// and its reader. Linux only.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { utils, write, type BookType } from "@e965/xlsx";
import { median, verdict } from "./support/figures.ts";
import { WATCHPOST } from "./support/program.ts";
import { RELEASED, releasedCommand } from "./support/released.ts";

const ROWS = 50_000;
const RUNS = 3;
const MOST_SHARE = 0.5;
const MOST_MEGABYTES = 300;

const CELLS: Record<string, (at: number) => string> = {
  website: (at) => `https://shop${at}.example/`,
  email: (at) => `orders@shop${at}.example`,
  phone: (at) => `0113 ${4_000_001 + at}`,
  social: (at) => `@shop${at}`,
};
const FORMATS: Record<string, BookType> = { csv: "csv", xlsx: "xlsx", xls: "biff8" };

function fromProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

interface Cost {
  seconds: number;
  megabytes: number;
}

async function measure(program: string, kind: string, file: string): Promise<Cost> {
  const started = performance.now();
  const command = [program, "scan", kind, "--parse-only", "--input", file];
  const child = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "ignore"] });
  let kilobytes = 0;
  // Each process's own memory, and Node's program once, since they share it.
  const sampling = setInterval(() => {
    const family = [child.pid, ...fromProc(`${child.pid}/task/${child.pid}/children`).split(" ").filter(Boolean)];
    const statuses = family.map((pid) => fromProc(`${pid}/status`));
    const sizes = (field: RegExp): number[] => statuses.map((status) => Number(field.exec(status)?.[1] ?? 0));
    const shared = Math.max(...sizes(/RssFile:\s*(\d+)/));
    kilobytes = Math.max(
      kilobytes,
      sizes(/RssAnon:\s*(\d+)/).reduce((sum, size) => sum + size, shared),
    );
  }, 10);
  const [output] = await Promise.all([text(child.stdout), once(child, "exit")]);
  clearInterval(sampling);
  if (output.split("\n").length - 1 !== ROWS || kilobytes === 0) throw new Error(`${file} was not read and measured`);
  return { seconds: (performance.now() - started) / 1000, megabytes: (kilobytes * 1024) / 1e6 };
}

async function compare(kind: string, file: string): Promise<void> {
  const before: Cost[] = [];
  const today: Cost[] = [];
  for (let run = 0; run < RUNS; run++) {
    before.push(await measure(released, kind, file));
    today.push(await measure(WATCHPOST, kind, file));
  }
  const time = (costs: Cost[]): number => median(costs.map(({ seconds }) => seconds));
  const share = time(today) / time(before);
  const peak = Math.round(Math.max(...today.map(({ megabytes }) => megabytes)));
  verdict(
    basename(file),
    `${time(today).toFixed(1)} s, ${share.toFixed(2)} of ${RELEASED}'s ${time(before).toFixed(1)} s, of at most ${MOST_SHARE}; ${peak} MB, of at most ${MOST_MEGABYTES}`,
    share <= MOST_SHARE && peak <= MOST_MEGABYTES,
  );
}

const released = await releasedCommand();
const folder = await mkdtemp(join(tmpdir(), "watchpost-bench-"));
try {
  for (const [kind, cell] of Object.entries(CELLS)) {
    const rows = Array.from({ length: ROWS }, (_, at) => [`Shop ${at}`, cell(at), at]);
    const book = utils.book_new(utils.aoa_to_sheet([["Shop", "Target", "Orders"], ...rows], { dense: true }));
    for (const [ending, bookType] of Object.entries(FORMATS)) {
      const file = join(folder, `${kind}.${ending}`);
      await writeFile(file, write(book, { type: "buffer", bookType, compression: true, bookSST: true }));
      await compare(kind, file);
    }
  }
} finally {
  await rm(folder, { recursive: true });
}
