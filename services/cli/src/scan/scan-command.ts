import { availableParallelism } from "node:os";
import { parseTarget } from "@watchpost/contracts/target/parse-target";
import type { Parsed, TargetKind } from "@watchpost/contracts/target/target";
import type { ScanOptions as EngineOptions } from "@watchpost/engine/engine";
import { plainText } from "@watchpost/engine/judging/plain-text";
import { RefusedError } from "@watchpost/engine/refusal";
import { readEngineSettings } from "@watchpost/engine/settings/engine-settings";
import { formatCount } from "@watchpost/format/numbers";
import type { Entry, ReadOptions } from "@watchpost/importer/list";
import pLimit from "p-limit";
import { EXIT, UserError } from "../exit.ts";
import { keepHeapSmall } from "../serve/frugal-heap.ts";
import { formatGate } from "./gate/format-gate.ts";
import { isAboutFindings, judgeReport, openGate, type Gate, type GateOptions } from "./gate/gate.ts";
import type { InputReader } from "./input-file.ts";
import { openEngine } from "./open-engine.ts";
import { jsonLine, safeJsonLine, type Outcome } from "./outcome.ts";
import { printParsed } from "./print-parsed.ts";
import { ProgressLine } from "./progress-line.ts";
import { readStagingHeaders, type StagingOptions } from "./staging-headers.ts";
import { formatBriefReport, formatReport } from "./text-report.ts";

const USUAL_CONCURRENCY = 8;

export interface ScanOptions extends GateOptions, StagingOptions {
  input?: string;
  full?: boolean;
  owner?: boolean;
  page?: string[];
  basketLink?: string;
  json?: boolean;
  sarif?: boolean;
  parseOnly?: boolean;
  concurrency?: number;
}

/** A scan's time runs while it waits for a processor, so too many in a browser at once would each be cut short. */
function chooseConcurrency({ concurrency, full, owner }: ScanOptions): number {
  return concurrency ?? (full || owner ? Math.min(USUAL_CONCURRENCY, 2 * availableParallelism()) : USUAL_CONCURRENCY);
}

function chooseDepth(kind: TargetKind | "auto", { full, owner, page, basketLink }: ScanOptions): EngineOptions {
  if ((full || owner) && kind !== "website" && kind !== "auto")
    throw new UserError(`${owner ? "--owner" : "--full"} is only for websites.`);
  if (owner) return { depth: "owner", pages: page, basketLink };
  if (page || basketLink !== undefined) throw new UserError(`${page ? "--page" : "--basket-link"} needs --owner.`);
  return { depth: full ? "full" : "quick" };
}

function chooseExitCode(outcome: Outcome, gate: Gate): number {
  if (outcome.state === "refused") return EXIT.refused;
  if (outcome.state === "parsed") return EXIT.ok;
  return (outcome.gate ?? judgeReport(gate, outcome.report)).passed ? EXIT.ok : EXIT.failed;
}

/** Results in the order given, with some worked on ahead. Each is let go once it is taken, however long the list. */
async function* inOrder<T, R>(items: T[], work: (item: T) => Promise<R>, atOnce: number): AsyncGenerator<R> {
  const limit = pLimit(atOnce);
  const pending = items.map((item) => limit(work, item)).toReversed();
  for (let next = pending.pop(); next; next = pending.pop()) yield next;
}

async function readEntries(readInput: InputReader, options: ReadOptions): Promise<Entry[]> {
  const { entries, duplicates, notes } = await readInput(options);
  for (const note of [...notes, ...(duplicates > 0 ? [`Dropped ${formatCount(duplicates, "duplicate")}.`] : [])])
    process.stderr.write(`${plainText(note)}\n`);
  return entries;
}

export async function scanCommand(
  kind: TargetKind | "auto",
  typed: string[],
  options: ScanOptions,
  readInput?: InputReader,
): Promise<number> {
  const settings = readEngineSettings(process.env);
  const depthOptions = chooseDepth(kind, options);
  const headers = readStagingHeaders(options, process.env);
  if (options.input === "-" && options.baseline === "-")
    throw new UserError("Only one of --input and --baseline can read standard input.");
  // Indexing the feed, or taking in a long list, makes garbage quickly enough for V8 to add 100 MB to the heap.
  if (settings.wpAdvisories || readInput) keepHeapSmall();
  const inputs = [
    ...typed.map((input) => ({ input, ...parseTarget(kind, input, settings.limits) })),
    ...(readInput ? await readEntries(readInput, { kind, targetLimits: settings.limits }) : []),
  ];
  if (inputs.length === 0) throw new UserError("Name a target to scan, or a file of them with --input.");
  const gate = await openGate(options, inputs.length);
  if (options.parseOnly) return printParsed(inputs, Boolean(options.json));
  const engine = await openEngine(settings, process.env);
  const progress = new ProgressLine(process.stderr, inputs.length);

  const scanEntry = async (parsed: Parsed & { input: string; row?: number }): Promise<Outcome> => {
    const { input, row } = parsed;
    if (!parsed.ok) return { input, row, state: "refused", error: parsed.error };
    try {
      const onProgress = progress.follow(parsed.value.target);
      const report = await engine.scan(parsed.value, { ...depthOptions, headers, onProgress });
      return { input, state: "scanned", report, gate: isAboutFindings(gate) ? judgeReport(gate, report) : undefined };
    } catch (error) {
      // A fault of ours on one target must not cost the others their reports.
      const fault = { code: "scan-failed", message: `The scan failed through a fault in Watchpost: ${String(error)}` };
      return {
        input,
        row,
        state: "refused",
        error:
          error instanceof RefusedError
            ? { code: error.code, message: error.message, suggestion: error.suggestion }
            : fault,
      };
    }
  };

  const sarif = options.sarif ? new (await import("./sarif/sarif-log.ts")).SarifLog() : undefined;
  let exit: number = EXIT.ok;
  for await (const outcome of inOrder(inputs, scanEntry, chooseConcurrency(options))) {
    progress.finishOne();
    if (options.json) process.stdout.write(jsonLine(outcome));
    else if (sarif) process.stderr.write(formatBriefReport(outcome));
    else (outcome.state === "refused" ? process.stderr : process.stdout).write(formatReport(outcome));
    if (outcome.state === "scanned" && outcome.gate) process.stderr.write(formatGate(outcome.report, outcome.gate));
    sarif?.add(outcome);
    exit = Math.max(exit, chooseExitCode(outcome, gate));
  }
  if (sarif) process.stdout.write(safeJsonLine(sarif));
  await engine.settled();
  return exit;
}
