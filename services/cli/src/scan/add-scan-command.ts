import { GRADES, type Grade } from "@watchpost/contracts/grade";
import { SEVERITIES, type Severity } from "@watchpost/contracts/report";
import { TARGET_KINDS, type TargetKind } from "@watchpost/contracts/target/target";
import { Argument, InvalidArgumentError, Option, type Command } from "commander";
import type { ScanOptions } from "./scan-command.ts";

const MOST_CONCURRENCY = 64;

const SCAN_HELP = `
Exit status:
  0  every target was scanned, and passed
  1  a target failed --fail-under, --fail-on or --baseline, or could not be read for them
  2  a target was refused (the rest are still scanned), or the command is wrong

Examples:
  watchpost scan website shop.example
  watchpost scan website --json --fail-under B --input sites.txt
  watchpost scan website --full shop.example
  watchpost scan website --owner --page /members/ --basket-link "/?add-to-cart=12" shop.example
  watchpost scan website --sarif shop.example > watchpost.sarif
  watchpost scan website --baseline accepted.json --fail-on medium staging.shop.example
  watchpost scan auto orders@shop.example "07700 900123" @cornershop

WATCHPOST_HEADERS (one a line) and WATCHPOST_BASIC_AUTH keep secrets out of the command line.
Use --owner only on a site that you control: it asks for files that no visitor would.
Rows about a person need proof of control, which is given on the site.`;

function parseConcurrency(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_CONCURRENCY) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_CONCURRENCY}.`);
}

function parseGrade(text: string): Grade {
  const grade = GRADES.find((one) => one === text.toUpperCase());
  if (grade) return grade;
  throw new InvalidArgumentError(`It must be one of ${GRADES.join(", ")}.`);
}

function parseSeverity(text: string): Severity {
  const severity = SEVERITIES.find((one) => one === text.toLowerCase());
  if (severity) return severity;
  throw new InvalidArgumentError(`It must be one of ${SEVERITIES.join(", ")}.`);
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addScanCommand(program: Command): void {
  program
    .command("scan")
    .description("scan targets and print their reports; needs no database")
    .addArgument(new Argument("<kind>", "what the targets are").choices([...TARGET_KINDS, "auto"]))
    .argument("[targets...]", "what to scan")
    .option("--input <file>", "also read targets from a .csv, .txt, .xlsx or .xls file (- for standard input)")
    .option("--full", "read a website's pages in a real browser, as a visitor would")
    .addOption(new Option("--owner", "as --full, and look for what only the site's owner should").conflicts("full"))
    .option("--page <address>", "with --owner: also read this page; may be repeated", collect)
    .option("--basket-link <address>", "with --owner: open this link to fill the basket, so that the checkout shows")
    .option("--json", "print one line of JSON a target, in the order given")
    .addOption(new Option("--sarif", "print one SARIF 2.1.0 log of all the findings").conflicts(["json", "parseOnly"]))
    .option("--parse-only", "only show how each target is read; uses no network")
    .option(
      "--concurrency <n>",
      "targets to scan at once (default: 8, or 2 for each core in a deeper scan)",
      parseConcurrency,
    )
    .option("--fail-under <grade>", `exit 1 if a grade is lower (${GRADES.join(", ")})`, parseGrade)
    .option(
      "--fail-on <severity>",
      `exit 1 for a finding at least this severe (${SEVERITIES.join(", ")})`,
      parseSeverity,
    )
    .option("--baseline <file>", "an earlier --json output: exit 1 only for findings that are new or worse")
    .option("--ignore <rule=reason>", "let a rule's findings, or one as rule:subject, pass; may be repeated", collect)
    .option("--header <name:value>", "send this to the target's origin alone; may be repeated", collect)
    .option("--basic-auth <user:password>", "sign in so, at the target's origin alone")
    .addHelpText("after", SCAN_HELP)
    .action(async (kind: TargetKind | "auto", targets: string[], options: ScanOptions) => {
      // The list's reader is a process of its own, which starts while the rest of the command loads.
      const { input } = options;
      const readInput =
        input === undefined ? undefined : (await import("./input-file.ts")).openInput(input, process.env);
      const { scanCommand } = await import("./scan-command.ts");
      process.exitCode = await scanCommand(kind, targets, options, readInput);
    });
}
