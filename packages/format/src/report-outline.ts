import type { Depth } from "@watchpost/contracts/depth";
import { inFixOrder } from "@watchpost/contracts/fix-order";
import {
  CONCERNS,
  SEVERITIES,
  type CheckResult,
  type Concern,
  type Evidence,
  type Finding,
  type Report,
  type Status,
  type UnreadCause,
} from "@watchpost/contracts/report";
import type { PageRole } from "@watchpost/contracts/scanned-page";
import { formatCount } from "./numbers.ts";

export const STATUS_WORDS: Record<Status, string> = {
  pass: "Passed",
  warn: "Warning",
  fail: "Failed",
  "not-checked": "Not checked",
  "not-applicable": "Not applicable",
};

const UNREAD_HEADLINES: Record<UnreadCause, string> = {
  unreached: "We could not read this page",
  error: "We got an error, not the page",
  challenge: "A firewall kept us from the page",
  suspended: "This site is suspended",
  placeholder: "We got a holding page, not the site",
  empty: "The page is empty",
  script: "We got a script, not the page",
  file: "This address is a file, not a page",
};

export const DEPTH_WORDS: Record<Depth, string> = { quick: "Quick scan", full: "Full scan", owner: "Owner's scan" };

export const ROLE_WORDS: Record<PageRole, string> = {
  home: "First page",
  checkout: "Checkout",
  basket: "Basket",
  "sign-in": "Sign-in",
  account: "Account",
  contact: "Contact",
  other: "Other",
};

const CONCERN_WORDS: Record<Concern, string> = {
  "break-in": "Signs of a break-in",
  "open-door": "Open doors",
  hardening: "Hardening",
};

/** What a website's report says to one of its owner's three questions. */
export interface ConcernAnswer {
  concern: Concern;
  label: string;
  status: Exclude<Status, "not-applicable">;
  answer: string;
}

export interface RowFinding {
  row: CheckResult;
  finding: Finding;
}

/** A report as it is read, on a page or in a terminal. */
export interface ReportOutline {
  headline: string;
  /** For a website, as in "Full scan of 12 pages". */
  scope: string | undefined;
  /** Empty for other kinds of target, and for a report from before findings had a concern. */
  answers: ConcernAnswer[];
  coverage: string;
  arithmetic: string;
  /** Failures and then warnings, the most urgent first, but each after any that its fix depends on. */
  findings: RowFinding[];
  rows: Record<Status, CheckResult[]>;
  /** Rows about a shared mail provider. They are in neither of the above. */
  providerRows: CheckResult[];
  /** Set when the grade rests on anything that we were told and did not see. */
  caveat: string | undefined;
}

function describeScope({ kind, depth = "quick", pages = [], unread }: Report): string | undefined {
  if (kind !== "website") return undefined;
  const count = depth === "quick" ? Number(!unread) : pages.length;
  if (count === 0) return DEPTH_WORDS[depth];
  return `${DEPTH_WORDS[depth]} of ${count === 1 ? "one page" : `${count} pages`}`;
}

function describePlace({ pages = [] }: Report): string {
  return pages.length > 1 ? `on the ${pages.length} pages that we read` : "on this page";
}

function answerConcern(concern: Concern, report: Report, findings: RowFinding[]): ConcernAnswer {
  const own = findings.filter(({ finding }) => finding.concern === concern);
  const failures = own.filter(({ finding }) => finding.status === "fail").length;
  const facts = { concern, label: CONCERN_WORDS[concern] };
  if (own.length > 0) {
    const status = failures > 0 ? "fail" : "warn";
    if (concern === "hardening") return { ...facts, status, answer: `${own.length} to improve` };
    return { ...facts, status, answer: failures > 0 ? `${own.length} found` : `${own.length} to look into` };
  }
  // A page that could not be searched for planted links has not been cleared of a break-in.
  const isUnsearched = report.checks.some(({ id, status }) => id === "seo-injection" && status === "not-checked");
  if (report.unread || (concern === "break-in" && isUnsearched))
    return { ...facts, status: "not-checked", answer: "Not checked" };
  if (concern === "hardening") return { ...facts, status: "pass", answer: "Nothing to improve" };
  return { ...facts, status: "pass", answer: report.depth === "quick" ? "None seen on this page" : "None found" };
}

/** Its figures count findings, not rows. */
function writeHeadline(report: Report, fail: RowFinding[], warn: RowFinding[]): string {
  const { kind, grade, gaps, unread } = report;
  if (fail.some(({ finding }) => finding.concern === "break-in")) return CONCERN_WORDS["break-in"];
  if (fail.some(({ finding }) => finding.severity === "critical")) return "Critical threats detected";
  if (unread) return UNREAD_HEADLINES[unread.cause];
  if (fail.length > 0) return `${formatCount(fail.length, "problem")} to fix`;
  if (grade === null) return "We could not check enough to give a grade";
  if (warn.length > 0) return `No failures, and ${formatCount(warn.length, "thing")} to improve`;
  if (gaps.length > 0) return "No problems in the part that we could check";
  return kind === "website" ? `Nothing found ${describePlace(report)}` : "All clear on everything we checked";
}

function explainScore({ scoring }: Report): string {
  if (scoring.state === "withheld") return scoring.reason;
  const sum = `The checks that count earned ${scoring.earned} of ${scoring.possible} points, which is ${scoring.share}%.`;
  return scoring.cap ? `${sum} A ${scoring.cap.severity} failure caps the score at ${scoring.cap.score}.` : sum;
}

function writeCaveat({ grade, checks }: Report): string | undefined {
  const told = checks.filter((row) => row.basis === "self-reported" && row.weight > 0).length;
  return grade && told > 0
    ? `This grade rests on ${formatCount(told, "self-reported answer")}, which we cannot check.`
    : undefined;
}

function worstFirst(a: RowFinding, b: RowFinding): number {
  return (
    CONCERNS.indexOf(a.finding.concern ?? "hardening") - CONCERNS.indexOf(b.finding.concern ?? "hardening") ||
    Number(Boolean(a.row.countedWith)) - Number(Boolean(b.row.countedWith)) ||
    SEVERITIES.indexOf(a.finding.severity) - SEVERITIES.indexOf(b.finding.severity)
  );
}

/** What a row saw beyond its findings, such as the hosts that are sound. It is shown once, with the row's worst finding. */
export function otherEvidence({ row, finding }: RowFinding): Evidence[] {
  const [worst] = row.findings;
  if (worst?.rule !== finding.rule || worst.subject !== finding.subject) return [];
  const shown = row.findings.flatMap(({ evidence }) => evidence);
  return row.evidence.filter(({ label, value }) => !shown.some((one) => one.label === label && one.value === value));
}

export function outlineReport(report: Report): ReportOutline {
  const own = report.checks.filter((row) => !row.runByProvider);
  const having = (status: Status): CheckResult[] => own.filter((row) => row.status === status);
  const findings = own.flatMap((row) => row.findings.map((finding) => ({ row, finding }))).toSorted(worstFirst);
  const failures = findings.filter(({ finding }) => finding.status === "fail");
  const warnings = findings.filter(({ finding }) => finding.status === "warn");
  const checked = report.checks.filter(({ status }) => status !== "not-checked" && status !== "not-applicable");
  return {
    headline: writeHeadline(report, failures, warnings),
    scope: describeScope(report),
    answers: report.depth ? CONCERNS.map((concern) => answerConcern(concern, report, findings)) : [],
    coverage: `${checked.length} of ${report.checks.length} checked`,
    arithmetic: explainScore(report),
    findings: [...inFixOrder(failures, ({ row }) => row.id), ...warnings],
    rows: {
      fail: having("fail"),
      warn: having("warn"),
      pass: having("pass"),
      "not-checked": having("not-checked"),
      "not-applicable": having("not-applicable"),
    },
    providerRows: report.checks.filter((row) => row.runByProvider),
    caveat: writeCaveat(report),
  };
}
