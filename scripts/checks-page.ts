import { GRADE_FLOORS, GRADES } from "@watchpost/contracts/grade";
import { SEVERITIES, STATUSES } from "@watchpost/contracts/report";
import { STATUS_WORDS } from "@watchpost/contracts/report-outline";
import { canFail } from "@watchpost/engine/judging/check";
import { CAPS, FEWEST_WEIGHTED_ROWS, RULES_VERSION, WEIGHTS } from "@watchpost/engine/judging/score";
import { WEBSITE_CHECKS } from "@watchpost/engine/website/website-checks";

type Check = (typeof WEBSITE_CHECKS)[number];

function table(head: string[], rows: (string | number)[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function section(check: Check): string {
  const { id, title, severity, source, rules, example } = check;
  const weight = canFail(check) ? `Usually ${severity} severity.` : "Never fails, and does not count in the score.";
  return [
    `### ${title}`,
    `\`${id}\`. ${weight} Source: ${source}.`,
    table(
      ["Status", "When"],
      STATUSES.flatMap((status) => (rules[status] ? [[STATUS_WORDS[status], rules[status]]] : [])),
    ),
    ...(example ? [`\`\`\`diff\n- ${example.before}\n+ ${example.after}\n\`\`\``] : []),
  ].join("\n\n");
}

export function checksPage(): string {
  return `<!-- Written by \`npm run docs\` from the checks themselves. -->

# The checks

A report has 20 rows. These are the rules of version ${RULES_VERSION}, which each report records.

A timeout, a server's or resolver's failure, a missing key or a stale feed gives "Not checked", which counts neither
way. Only a name that does not exist, or an empty answer, proves that a record is absent. A challenge page, an error
status, a loop or a refused redirect leaves the checks on the page and its headers unchecked, and the rest still run.
A fault in a page that was only partly read is reported, but its absence is not.

## The score

The score is the share of points earned by the checks that ran, rounded. A pass earns all of a row's points and a
warning half. When two rows fail from one cause, only the costlier counts. The worst failure then caps the score.

${table(
  ["Severity", "Points", "A failure caps the score at"],
  SEVERITIES.map((severity) => [severity, WEIGHTS[severity], CAPS[severity]]),
)}

Critical means harm now. A missing defence is high at most.

${table(["Grade", ...GRADES], [["From", ...GRADES.map((grade) => GRADE_FLOORS[grade])]])}

There is no grade when the site's real page was not reached, or when fewer than ${FEWEST_WEIGHTED_ROWS} rows that carry points ran.

## Website

The scan is passive: GET requests under its own name, with no attack and no guessed path. It reads one page as the
server sends it, and runs none of its scripts.

${WEBSITE_CHECKS.map(section).join("\n\n")}
`;
}
