// Runs the benchmarks that are named, or all of them. Each exits 1 when it is over its budget.
import { run } from "../scripts/launcher/shell.mjs";

const ALL = [
  "engine",
  "scan",
  "full-scan",
  "advisories",
  "read",
  "lighthouse",
  "first-page",
  "import",
  "mail-reports",
  "dashboard",
  "staff",
  "monitoring",
  "serve-memory",
  "uptime",
  "uptime-kill",
  "uptime-history",
  "own-site",
];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : ALL;
const unknown = wanted.find((name) => !ALL.includes(name));

if (unknown) {
  console.error(`There is no benchmark "${unknown}". They are ${ALL.join(", ")}.`);
  process.exitCode = 2;
} else {
  for (const name of wanted) {
    console.log(`\n${name}`);
    if ((await run([process.execPath, `bench/${name}.ts`])) !== 0) process.exitCode = 1;
  }
}
