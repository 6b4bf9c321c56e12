// The entry of every npm script. It is plain JavaScript with no dependencies, because it must run on Node 20 in a
// fresh clone: it sets up what a task needs, and then runs the task on Node 24.
import { join } from "node:path";
import { ensureChromium } from "./launcher/chromium.mjs";
import { ensureMongod } from "./launcher/mongodb.mjs";
import { ensureNode } from "./launcher/node.mjs";
import { ROOT, run, say, SetupError } from "./launcher/shell.mjs";
import { ensureBuilds, ensurePackages } from "./launcher/workspace.mjs";

const WATCHPOST = ["node", join(ROOT, "services/cli/src/main.ts")];
const JEST = [
  "node",
  "--max-semi-space-size=64",
  "--experimental-vm-modules",
  "--disable-warning=ExperimentalWarning",
  "node_modules/jest/bin/jest.js",
];

async function database() {
  if (!process.env.MONGODB_URI) await ensureMongod();
}

/** Tokens are made in the database. The rest of `release` needs only a site to call. */
const IS_ABOUT_TOKENS = process.argv[3] === "token";

const SITE = [database, ensureBuilds];
const BROWSER = [ensureMongod, ensureBuilds, ensureChromium];

/**
 * Arguments go to a task's last command. A task with `here` takes paths, so it runs where npm was called.
 * @type {Record<string, { needs?: (() => Promise<void>)[], commands: string[][], here?: boolean }>}
 */
const TASKS = {
  setup: { needs: SITE, commands: [] },
  start: { needs: SITE, commands: [[...WATCHPOST, "serve"]] },
  demo: { needs: [ensureMongod, ensureBuilds], commands: [["node", "scripts/demo.ts"]] },
  dev: { needs: SITE, commands: [["node", "scripts/dev.ts"]] },
  scan: { commands: [[...WATCHPOST, "scan"]], here: true },
  worker: { needs: [database], commands: [[...WATCHPOST, "worker"]] },
  "stripe-setup": { commands: [[...WATCHPOST, "stripe-setup"]] },
  staff: { needs: [database], commands: [[...WATCHPOST, "staff"]] },
  release: { needs: IS_ABOUT_TOKENS ? [database] : [], commands: [[...WATCHPOST, "release"]], here: !IS_ABOUT_TOKENS },
  keys: { needs: process.argv.includes("--reseal") ? [database] : [], commands: [[...WATCHPOST, "keys"]] },
  doctor: { needs: [database], commands: [[...WATCHPOST, "doctor"]] },
  backup: { needs: [database], commands: [[...WATCHPOST, "backup"]] },
  restore: { needs: [database], commands: [[...WATCHPOST, "restore"]] },
  "test-mail": { needs: [database], commands: [[...WATCHPOST, "test-mail"]] },
  "new-remote": { commands: [["node", join(ROOT, "scripts/new-remote.ts")]], here: true },
  "pack-packages": { commands: [["node", join(ROOT, "scripts/pack-packages.ts")]], here: true },
  test: { needs: BROWSER, commands: [JEST] },
  "test:servers": { commands: [[...JEST, "--config", "e2e/web-servers/jest.config.js"]] },
  bench: { needs: BROWSER, commands: [["node", "bench/main.ts"]] },
  faults: { needs: [ensureMongod, ensureBuilds], commands: [["node", "bench/faults/main.ts"]] },
  limits: { needs: [ensureMongod, ensureBuilds], commands: [["node", "bench/limits/main.ts"]] },
  fuzz: { commands: [["node", "bench/fuzz/main.ts"]] },
  docs: { commands: [["node", "scripts/write-checks-page.ts"]] },
  format: { commands: [["prettier", "--write", "--log-level=warn", "."]] },
  check: {
    commands: [
      ["prettier", "--check", "."],
      ["oxlint", "--type-aware", "--deny-warnings"],
      ["tsc"],
      ["depcruise", "--config", ".dependency-cruiser.js", "."],
    ],
  },
};

/** @param {string[]} words @returns {Promise<number>} */
async function launch([name = "", ...args]) {
  const task = TASKS[name];
  if (!task) throw new SetupError(`There is no task "${name}". The tasks are ${Object.keys(TASKS).join(", ")}.`);
  await ensureNode();
  await ensurePackages();
  for (const ensure of task.needs ?? []) await ensure();

  const cwd = task.here ? (process.env.INIT_CWD ?? process.cwd()) : ROOT;
  for (const command of task.commands) {
    const status = await run(command === task.commands.at(-1) ? [...command, ...args] : command, { cwd });
    if (status !== 0) return status;
  }
  return 0;
}

try {
  process.exitCode = await launch(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  say(error.message);
  process.exitCode = 2;
}
