// Plain JavaScript with no dependencies, because CI asks it what to install before anything is set up.
import { execFileSync } from "node:child_process";

/** The suites that `npm test` leaves out. Each is the folder `e2e/NAME`, and is about these git pathspecs. */
export const SLOW_SUITES = {
  releasing: [
    "services/bff/src/releases",
    "services/bff/src/site",
    "services/cli/src/release",
    "shell/src/hydration",
    "shell/src/remotes",
    "packages/build/src",
    "packages/host/src",
    "packages/contracts/src/api/operations",
    "mfe-staff/src/features/releases",
    "scripts/remote-template",
    "scripts/new-remote.ts",
    "scripts/packing.ts",
  ],
  demo: ["scripts/demo*", "services/lab/src/main.ts", "services/lab/src/demo", "services/lab/src/sample*"],
  "hostile-pages": ["services/browser", "services/engine/src/browser"],
  "web-servers": ["services/engine/src/website/fixes", "services/engine/src/website/platform-signs.ts"],
  agency: [
    "services/bff/src/client*",
    "services/bff/src/portfolio",
    "services/bff/src/work/*",
    "mfe-profiles/src/features/client",
    "mfe-profiles/src/features/dashboard/overview",
  ],
  "deeper-scans": [
    "services/engine/src/website/break-in",
    "services/engine/src/website/crawl",
    "services/lab/src/hacked-shop*",
    "services/bff/src/scans/deep-*",
    "mfe-scanners/src/features/home/sample*",
    "mfe-scanners/src/features/report",
  ],
  hosts: [
    "services/bff/src/discovery",
    "services/engine/src/discovery",
    "mfe-profiles/src/features/profile/hosts",
    "mfe-profiles/src/features/dashboard/alerts",
  ],
  "mail-reports": [
    "services/mail-reports/src",
    "services/bff/src/mail-reports",
    "mfe-profiles/src/features/profile/mail-reports",
  ],
  policy: ["services/bff/src/csp-reports", "mfe-profiles/src/features/profile/policy"],
  uptime: [
    "services/bff/src/uptime",
    "services/bff/src/status-pages",
    "services/engine/src/uptime",
    "mfe-profiles/src/features/*/uptime/*",
    "mfe-profiles/src/features/public/status-*",
  ],
  "every-look": ["packages/ui/src/*.css", "shell/src/*.css"],
};

/** How far back from the newest commit counts as the change in hand, when CI_BASE names no commit. */
const RECENT_HOURS = 6;

/** @param {string} cwd @param {string[]} words */
function git(cwd, ...words) {
  return execFileSync("git", words, { cwd, encoding: "utf8" }).trim();
}

/**
 * The suites whose folders have changed since `base`, in commits or in the working tree. A clean clone does not know
 * where a push began, so by default it is the last commit that is some hours older than the newest.
 * @param {string} cwd @param {string | undefined} base
 */
export function changedSuites(cwd, base = process.env.CI_BASE) {
  const newest = Number(git(cwd, "log", "-1", "--format=%ct"));
  const since = base || git(cwd, "rev-list", "-1", `--before=@${newest - RECENT_HOURS * 3600}`, "HEAD");
  return Object.entries(SLOW_SUITES)
    .filter(([name, about]) => !since || git(cwd, "diff", "--name-only", since, "--", `e2e/${name}`, ...about) !== "")
    .map(([name]) => name);
}
