import * as z from "zod/mini";
import { depthSchema, reachesDepth } from "./depth.ts";
import { GRADES } from "./grade.ts";
import { questionSchema } from "./question.ts";
import { scannedPageSchema } from "./scanned-page.ts";
import { softwareSchema } from "./software.ts";
import { homePageSchema, scannedScriptSchema, sentAwaySchema } from "./site-contents.ts";
import { PLATFORMS, TARGET_KINDS } from "./target/target.ts";

export const CERTIFICATE_STATES = ["valid", "invalid", "expired"] as const;
export const STATUSES = ["pass", "warn", "fail", "not-checked", "not-applicable"] as const;
export type Status = (typeof STATUSES)[number];

export const UNREAD_CAUSES = [
  "unreached",
  "error",
  "challenge",
  "suspended",
  "placeholder",
  "empty",
  "script",
  "file",
] as const;
export type UnreadCause = (typeof UNREAD_CAUSES)[number];

/** Worst first. */
export const SEVERITIES = ["critical", "high", "medium", "low"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What a website's finding means for its owner, the most urgent first. */
export const CONCERNS = ["break-in", "open-door", "hardening"] as const;
export type Concern = (typeof CONCERNS)[number];

const evidenceSchema = z.object({
  label: z.string(),
  value: z.string(),
  /** A reference that we chose, such as an advisory. Never an address taken from the scanned site. */
  href: z.optional(z.string().check(z.startsWith("https://"))),
});
export type Evidence = z.infer<typeof evidenceSchema>;

export const snippetSchema = z.object({
  format: z.enum(["nginx", "apache", "header", "dns", "html", "shell", "php", "text"]),
  label: z.string(),
  value: z.string(),
});
export type Snippet = z.infer<typeof snippetSchema>;

const stepsSchema = z.array(z.object({ text: z.string(), snippets: z.optional(z.array(snippetSchema)) }));

export const HOSTING_PLATFORMS = ["Cloudflare", "WordPress", "Shopify", "Wix", "Squarespace"] as const;
export type HostingPlatform = (typeof HOSTING_PLATFORMS)[number];

const platformFixSchema = z.object({
  name: z.enum(HOSTING_PLATFORMS),
  /** The site's owner cannot fix it, so the fix's own `who` and `steps` do not apply. */
  onlyPlatform: z.boolean(),
  steps: stepsSchema,
  /** The platform's own pages that the steps come from. */
  docs: z.array(z.object({ title: z.string(), href: z.string().check(z.startsWith("https://")) })),
});
export type PlatformFix = z.infer<typeof platformFixSchema>;

const fixSchema = z.object({
  who: z.string(),
  steps: stepsSchema,
  /** What to do on the platforms that were detected. These come before `steps`. */
  platforms: z.optional(z.array(platformFixSchema)),
});
export type Fix = z.infer<typeof fixSchema>;
export type FixStep = Fix["steps"][number];

/** The steps to show after the platforms': none if only a platform can fix it, or if one has already given them all. */
export function generalSteps({ steps, platforms = [] }: Fix): FixStep[] {
  const covers = (platform: PlatformFix): boolean =>
    platform.onlyPlatform || steps.every((step) => JSON.stringify(platform.steps).includes(JSON.stringify(step)));
  return platforms.some(covers) ? [] : steps;
}

/** On a platform there may be no server of the owner's, so steps that need one say so. */
export function generalHeading(steps: FixStep[]): string {
  const formats = steps.flatMap(({ snippets = [] }) => snippets.map(({ format }) => format));
  const needsServer = formats.some((format) => ["nginx", "apache", "shell", "php"].includes(format));
  return needsServer ? "If you run the server yourself" : "General steps";
}

/** One fault. `rule` and `subject` together are its identity from one scan to the next. */
export const findingSchema = z.object({
  /** Unique within a kind of target. */
  rule: z.string(),
  /** The cookie, breach, library or host, with no version, date or count. Empty for a rule that has one subject. */
  subject: z.string(),
  /** A URL, a host or a record's name. */
  where: z.string(),
  status: z.enum(["fail", "warn"]),
  severity: z.enum(SEVERITIES),
  summary: z.string(),
  impact: z.string(),
  evidence: z.array(evidenceSchema),
  fix: fixSchema,
  /** The time after which the provider's terms forbid showing this finding. */
  showUntil: z.optional(z.string()),
  concern: z.optional(z.enum(CONCERNS)),
  /** The depth of the scan that found it, when a quick one could not have seen all of it. */
  depth: z.optional(depthSchema),
  /** One of the report's `pages` that shows it, for a finding that has a `depth`. */
  page: z.optional(z.string()),
});
export type Finding = z.infer<typeof findingSchema>;

const ruleRunSchema = z.object({
  id: z.string(),
  /** Rises when the same evidence could give another verdict. */
  version: z.number(),
  /** The rule saw all that it needs at this depth, so an absent finding that the scan `couldSee` has really gone. */
  complete: z.boolean(),
  /** False when the rule had nothing to judge. Its findings are then moot, which is not to say fixed. */
  applies: z.boolean(),
  /** Subjects that even a complete run could not judge, such as a plug-in that hides its version. */
  unjudged: z.optional(z.array(z.string())),
  /** It is incomplete only because the page gave it nothing to work on, such as a library that it knows. */
  hasNoLead: z.optional(z.boolean()),
  /** Present when the rule was not run, because it needs a deeper scan. */
  needsDepth: z.optional(depthSchema),
});
export type RuleRun = z.infer<typeof ruleRunSchema>;

/** A row of the report. Its status is that of its worst finding, and its wording is composed from its rules'. */
const checkResultSchema = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(STATUSES),
  severity: z.enum(SEVERITIES),
  basis: z.enum(["observed", "provider", "self-reported"]),
  summary: z.string(),
  impact: z.optional(z.string()),
  evidence: z.array(evidenceSchema),
  fix: z.optional(fixSchema),
  source: z.string(),
  checkedAt: z.string(),
  /** The row's part in the score. Both are 0 for a row that does not count. */
  weight: z.number(),
  earned: z.number(),
  /** The row that carries the score when both have one cause. */
  countedWith: z.optional(z.string()),
  /** The earliest of its findings'. */
  showUntil: z.optional(z.string()),
  /** The row is about a shared mail provider, so it is not the person's to fix and does not count. */
  runByProvider: z.optional(z.boolean()),
  /** Proof of control would let the row say more. */
  needsProof: z.optional(z.boolean()),
  questions: z.optional(z.array(questionSchema)),
  /** Worst first. */
  findings: z.array(findingSchema),
  rules: z.array(ruleRunSchema),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

const scoringSchema = z.discriminatedUnion("state", [
  z.object({
    state: z.literal("scored"),
    earned: z.number(),
    possible: z.number(),
    share: z.number(),
    /** Present when a failure held the score below its share. */
    cap: z.optional(z.object({ score: z.number(), severity: z.enum(SEVERITIES) })),
  }),
  z.object({ state: z.literal("withheld"), reason: z.string() }),
]);
export type Scoring = z.infer<typeof scoringSchema>;

export const reportSchema = z.object({
  kind: z.enum(TARGET_KINDS),
  target: z.string(),
  platform: z.optional(z.enum(PLATFORMS)),
  grade: z.nullable(z.enum(GRADES)),
  score: z.nullable(z.number()),
  scoring: scoringSchema,
  /** What cut the scan short. A report with any is partial. */
  gaps: z.array(z.string()),
  /** For a website whose page was not read: what came in its place, and the home page if that is worth a scan instead. */
  unread: z.optional(z.object({ cause: z.enum(UNREAD_CAUSES), homePage: z.optional(z.string()) })),
  /** For a website: whether it answered, and when its certificate and domain run out. */
  pulse: z.optional(
    z.object({
      answer: z.enum(["up", "down", "unknown"]),
      reason: z.optional(z.string()),
      certificate: z.optional(z.enum(CERTIFICATE_STATES)),
      certificateExpiresAt: z.optional(z.string()),
      /** When that certificate's expiry becomes worth a warning. A short-lived one is always within days of it. */
      certificateWarnsAt: z.optional(z.string()),
      domainExpiresAt: z.optional(z.string()),
    }),
  ),
  /** For a website: what serves its page, where its replies show that. */
  hosting: z.optional(
    z.object({ server: z.optional(z.enum(["nginx", "apache"])), platforms: z.array(z.enum(HOSTING_PLATFORMS)) }),
  ),
  /** For a website: how deep the scan really went. A report without it is a quick one. */
  depth: z.optional(depthSchema),
  pages: z.optional(z.array(scannedPageSchema)),
  /** Each script that the pages load. A quick scan has those that its page's markup names. */
  scripts: z.optional(z.array(scannedScriptSchema)),
  homePage: z.optional(homePageSchema),
  sentAway: z.optional(z.array(sentAwaySchema)),
  /** The other hosts of the site's domain that its pages refer to. */
  ownHosts: z.optional(z.array(z.string())),
  /** For a website whose page was read: the programs that it was seen to run. */
  software: z.optional(z.array(softwareSchema)),
  rulesVersion: z.number(),
  startedAt: z.string(),
  finishedAt: z.string(),
  checks: z.array(checkResultSchema),
});
export type Report = z.infer<typeof reportSchema>;

/** Whether a scan looked where an earlier one had this finding. If not, it can neither close it nor make it milder. */
export function couldSee(scan: Pick<Report, "depth" | "pages">, finding: Pick<Finding, "depth" | "page">): boolean {
  const { depth, pages = [] } = scan;
  const hasPage = !finding.page || pages.some(({ url, isPartial }) => url === finding.page && !isPartial);
  return hasPage && reachesDepth(depth, finding.depth);
}
