import { passageAt } from "../../web/html/content.ts";
import type { Document } from "../../web/html/document.ts";
import { defineCheck } from "../evidence.ts";
import { DEVELOPER } from "../fixes/server-snippets.ts";
import { PARTLY_READ } from "../partly-read.ts";

const NOT_TESTED = "Injection itself was not tested.";
const NEARBY_CHARACTERS = 300;
const MOST_MATCHES = 200;

/** Each pattern matches only fixed words and codes, so what is repeated in the report holds no path, query or password. */
const DRIVER_ERRORS: [driver: string, pattern: RegExp][] = [
  ["PDO", /SQLSTATE\[\w{5}\]/g],
  ["MySQL", /You have an error in your SQL syntax|Uncaught mysqli_sql_exception|Warning: mysqli?(?:_|::)\w{1,30}\(\)/g],
  ["MySQL", /MySQLSyntaxErrorException|Error: ER_[A-Z_]{5,40}:|pymysql\.err\.\w{1,30}|Mysql2::Error/g],
  ["WordPress", /WordPress database error:? ?\[/g],
  ["PostgreSQL", /Warning: pg_\w{1,30}\(\)|ERROR: syntax error at (?:or near|end of input)|PG::[A-Z]\w{4,40}:/g],
  [
    "PostgreSQL",
    /org\.postgresql\.util\.PSQLException|psycopg2?\.(?:errors\.\w{1,40}|\w{1,20}Error)|Npgsql\.PostgresException/g,
  ],
  ["SQL Server", /Unclosed quotation mark after the character string|SqlClient\.SqlException|\[SQL Server\]/g],
  ["SQL Server", /Microsoft OLE DB Provider for (?:SQL Server|ODBC Drivers) error/g],
  ["Oracle", /\bORA-\d{5}:/g],
  ["SQLite", /sqlite3\.OperationalError|SQLITE_ERROR:|SQLite3::\w{1,20}(?:Exception|\(\))/g],
  ["JDBC", /java\.sql\.SQL\w{0,30}Exception/g],
  ["MongoDB", /MongoServerError:/g],
];

/** Words that a writer puts round an error, and that no driver does. */
const EXPLAINING =
  /\b(?:how (?:to|do|we|i)|if you (?:see|get)|you (?:may|might|will) (?:see|get)|(?:this|that|the) (?:error|message)|errors? (?:like|such as)|common \w{0,12} ?errors|means?|fixing|to fix|fix (?:it|this|that)|tutorial|explain(?:s|ed)?|for example|troubleshoot(?:ing)?)\b/i;

/** Not the one that PHP puts round an exception's message. */
const OPENING_QUOTE = /(?<!with message )["“‘']$/;
const SOURCE_FILE = / in (?:\/|[A-Z]:\\)\S{1,200}\.\w{2,4}(?::| on line )\d/;

function isLeak({ text, passages, title }: Document, { index, 0: matched }: RegExpExecArray): boolean {
  const setting = passageAt(passages, index + matched.length - 1)?.setting;
  if (setting === "quoted" || setting === "diagnostic") return setting === "diagnostic";
  const before = text.slice(Math.max(0, index - NEARBY_CHARACTERS), index);
  const after = text.slice(index, index + NEARBY_CHARACTERS);
  if (OPENING_QUOTE.test(before) || EXPLAINING.test(`${title} ${before}${after}`)) return false;
  // Themes put whole pages in an article element, so a real error can land in one. It then names its file.
  return setting === "plain" || SOURCE_FILE.test(after);
}

export const sqli = defineCheck({
  id: "sqli",
  title: "Database error exposure",
  severity: "high",
  basis: "observed",
  source: "The page's text",
  rules: {
    fail: "A database driver's error shows in the page. One that is quoted or explained, as in an article, does not count.",
    pass: "None shows. Injection itself is never tested.",
    "not-checked": "The page was not reached, or only part of it was read.",
    "not-applicable": "The address gives a file, not a web page.",
  },
  example: { before: "display_errors = On", after: "display_errors = Off" },
  needs: [],
  uses: ["document"],
  judge({ document: gathered }) {
    if (gathered.state !== "found") return { status: gathered.state, summary: `${gathered.reason} ${NOT_TESTED}` };
    const document = gathered.value;
    const evidence = DRIVER_ERRORS.flatMap(([driver, pattern]) => {
      const leak = document.text
        .matchAll(pattern)
        .take(MOST_MATCHES)
        .find((match) => isLeak(document, match));
      return leak ? [{ label: `${driver} error`, value: leak[0] }] : [];
    });

    if (evidence.length > 0) {
      return {
        status: "fail",
        summary: `The page shows a database error to its visitors. ${NOT_TESTED}`,
        impact: "Something on the page is broken, and the message tells an attacker how your database is built.",
        evidence,
        problem: { kind: "shown-errors" },
        fix: {
          who: DEVELOPER,
          steps: [
            {
              text: "Send errors to a log and not to the page. Turn off your framework's debug mode.",
              snippets: [{ format: "php", label: "php.ini", value: "display_errors = Off\nlog_errors = On" }],
            },
            { text: "Repair the query that fails, and pass every value to it as a bound parameter." },
          ],
        },
      };
    }
    if (!document.whole) return { ...PARTLY_READ, summary: `${PARTLY_READ.summary} ${NOT_TESTED}` };
    return {
      status: "pass",
      summary: `No database error shows in the page's text. ${NOT_TESTED}`,
      evidence: [{ label: "Searched", value: `${document.text.length.toLocaleString("en-GB")} characters of text` }],
    };
  },
});
