// `npm test` and `npm run test:all`. Jest owns each `*.test.*` file, and Playwright each `*.spec.ts`.
import { globSync } from "node:fs";
import { relative, resolve } from "node:path";
import { JEST } from "../launcher/commands.mjs";
import { ROOT, run } from "../launcher/shell.mjs";
import { listBrowserSuites } from "./browser-suites.ts";
import { changedSuites, SLOW_SUITES } from "./slow-suites.js";

const PLAYWRIGHT = ["playwright", "test"];
const words = process.argv.slice(2);

function findFiles(pattern: string): string[] {
  return globSync(pattern, { cwd: ROOT, exclude: ["**/node_modules", "**/dist"] });
}

/** `npm test` leaves the slow suites out, and `test:all --changed` those whose folders are as they were. */
function wholeRun(): string[][] {
  const all = Object.keys(SLOW_SUITES);
  const chosen = words.includes("--changed") ? changedSuites(ROOT) : words.includes("--all") ? all : [];
  const skipped = all.filter((suite) => !chosen.includes(suite));
  if (skipped.length > 0) console.log(`Left for \`npm run test:all\`: ${skipped.join(", ")}`);
  const browserSuites = listBrowserSuites().filter((suite) => chosen.includes(suite));
  // every-look makes all the checks of every-route, on the pages that it loads anyway.
  if (!chosen.includes("every-look")) browserSuites.push("every-route");
  return [
    [...JEST, ...skipped.flatMap((suite) => ["--ignoreProjects", suite])],
    [...PLAYWRIGHT, ...["journeys", ...browserSuites].map((suite) => `--project=${suite}`)],
  ];
}

/** Each runner that owns a file which the words name gets all the words. Jest gets those that name no file. */
function namedRun(given: string[]): string[][] {
  const paths = given.map((word) => relative(ROOT, resolve(ROOT, word))).filter(Boolean);
  const namesAny = (pattern: string): boolean =>
    findFiles(pattern).some((file) => paths.some((path) => /[/.]|^e2e$/.test(path) && file.includes(path)));
  if (!namesAny("e2e/**/*.spec.ts")) return [[...JEST, ...given]];
  const runners = namesAny("**/*.test.{ts,tsx}") ? [JEST, PLAYWRIGHT] : [PLAYWRIGHT];
  return runners.map((runner) => [...runner, ...given]);
}

const forRunners = words.filter((word) => word !== "--all" && word !== "--changed");
const commands = forRunners.length > 0 ? namedRun(forRunners) : wholeRun();
// Either runner fills two cores, so side by side they would only starve each other's tests.
for (const command of commands) {
  const status = await run(command);
  process.exitCode ||= status;
  // A failure does not hide the other runner's, but a signal stops both.
  if (status > 128) break;
}
