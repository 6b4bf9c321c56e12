// Tries each limit just under and far over, on the real server against the lab. Exits 1 if any try fails. Linux only.
import { startLab } from "@watchpost/lab/lab";
import { freePort } from "@watchpost/lab/listen";
import { RECEIVERS } from "@watchpost/lab/mail/report-mailer";
import { withSite } from "../support/site.ts";
import { attemptsOn, HEAP_MEGABYTES, printRow, within } from "./attempt.ts";
import { tryPdfs, tryStatusPages } from "./tries/agency.ts";
import { tryBrowser } from "./tries/browser.ts";
import { tryCspReports } from "./tries/csp-reports.ts";
import { tryHostilePages, withSlowPattern } from "./tries/hostile-pages.ts";
import { tryMailReports } from "./tries/mail-reports.ts";
import { tryMonitoring } from "./tries/monitoring.ts";
import { tryPorts } from "./tries/ports.ts";
import { tryProbes } from "./tries/probes.ts";
import { DAILY_CAPS, tryProviders } from "./tries/providers.ts";
import { tryRequests } from "./tries/requests.ts";
import { tryScans } from "./tries/scans.ts";
import { tryThrottles } from "./tries/throttles.ts";
import { tryUploads } from "./tries/uploads.ts";
import { Visitor } from "./visitor.ts";
import type { World } from "./world.ts";

const GROUP_SECONDS = 300;
const GROUPS: Record<string, (world: World) => Promise<void>> = {
  requests: tryRequests,
  uploads: tryUploads,
  scans: tryScans,
  "hostile-pages": tryHostilePages,
  ports: tryPorts,
  throttles: tryThrottles,
  providers: tryProviders,
  monitoring: tryMonitoring,
  probes: tryProbes,
  "csp-reports": tryCspReports,
  "mail-reports": tryMailReports,
  "status-pages": tryStatusPages,
  pdfs: tryPdfs,
  // Chromium stays once it has started, and would count against every later try.
  browser: tryBrowser,
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
if (!wanted.every((name) => Object.hasOwn(GROUPS, name))) {
  console.error(`The groups are ${Object.keys(GROUPS).join(", ")}.`);
  process.exit(2);
}

const lab = await startLab();
lab.add({ domain: "shop.test" });
const reportPort = await freePort();
const settings = {
  ...lab.settings,
  ...DAILY_CAPS,
  ...withSlowPattern(lab),
  CHROMIUM_PATH: process.env.CHROMIUM_PATH,
  MAIL_REPORTS_ADDRESS: "reports@in.test",
  MAIL_REPORTS_SMTP_PORT: String(reportPort),
  MAIL_REPORTS_RECEIVERS: RECEIVERS.join(),
  TRUSTED_PROXIES: "127.0.0.1",
  NODE_OPTIONS: `--max-old-space-size=${HEAP_MEGABYTES}`,
};
await withSite(settings, async ({ url, db }) => {
  let sites = 0;
  const world: World = {
    lab,
    db,
    reportPort,
    attempt: attemptsOn(url),
    visitor: () => new Visitor(url),
    member: () => new Visitor(url).join(lab),
    site(site) {
      // No two look alike, or a scan of one would find the other.
      const domain = `shop${`${++sites}x`.repeat(3)}.test`;
      lab.add({ ...site, domain });
      return domain;
    },
  };
  // The first scan loads the feeds and compiles the engine, which is no part of any limit.
  await within(GROUP_SECONDS, world.visitor().scan(world.site()));
  printRow("", "", ["Seconds", "Peak MB", "Wait ms"], "");
  for (const [name, tryGroup] of Object.entries(GROUPS).filter(([one]) => wanted.includes(one))) {
    console.log(name);
    await within(GROUP_SECONDS, tryGroup(world)).catch((error: unknown) => {
      printRow("FAIL", "Setting a try up", [], String(error));
      process.exitCode = 1;
    });
  }
}).finally(() => lab.close());
console.log(process.exitCode ? "A try failed." : "Every try passed.");
// A try that ran out of time may still be waiting.
process.exit();
