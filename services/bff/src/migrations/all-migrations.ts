import type { Migration } from "../platform/migrate.ts";
import { AGENCY_WORK_MIGRATION } from "./agency-work.ts";
import { AUDIT_NUMBERS_MIGRATION } from "./audit-numbers.ts";
import { BILLING_MIGRATION } from "./billing-records.ts";
import { BULK_JOBS_MIGRATION } from "./bulk-jobs.ts";
import { CLIENTS_MIGRATION } from "./clients-and-scopes.ts";
import { CSP_REPORTS_MIGRATION } from "./csp-reports.ts";
import { DEEP_CHECKS_MIGRATION } from "./deep-checks.ts";
import { DELIVERY_JOBS_MIGRATION } from "./delivery-jobs.ts";
import { DISCOVERIES_MIGRATION } from "./discoveries.ts";
import { FIRST_MIGRATIONS } from "./first-migrations.ts";
import { INVOICED_PLAN_JOBS_MIGRATION } from "./invoiced-plan-jobs.ts";
import { MAIL_REPORTS_MIGRATION } from "./mail-reports.ts";
import { PROOF_REMINDERS_MIGRATION } from "./proof-reminders.ts";
import { REPORT_FINDINGS_MIGRATION } from "./report-findings.ts";
import { REVENUE_INDEX_MIGRATION } from "./revenue-index.ts";
import { SHARED_TARGETS_MIGRATION } from "./shared-targets.ts";
import { SPLIT_ASSETS_MIGRATION } from "./split-assets.ts";
import { SUSPENSIONS_MIGRATION } from "./suspensions.ts";
import { TRACKED_FINDINGS_MIGRATION } from "./tracked-findings.ts";
import { UPTIME_MIGRATION } from "./uptime.ts";

/** Append only: a migration that has been released never changes. */
export const MIGRATIONS: Migration[] = [
  ...FIRST_MIGRATIONS,
  { version: 8, ...SUSPENSIONS_MIGRATION },
  { version: 9, ...PROOF_REMINDERS_MIGRATION },
  { version: 10, ...AUDIT_NUMBERS_MIGRATION },
  { version: 11, ...BILLING_MIGRATION },
  { version: 12, ...DELIVERY_JOBS_MIGRATION },
  { version: 13, ...BULK_JOBS_MIGRATION },
  { version: 14, ...INVOICED_PLAN_JOBS_MIGRATION },
  { version: 15, ...REPORT_FINDINGS_MIGRATION },
  { version: 16, ...TRACKED_FINDINGS_MIGRATION },
  { version: 17, ...SPLIT_ASSETS_MIGRATION },
  { version: 18, ...DEEP_CHECKS_MIGRATION },
  { version: 19, ...CLIENTS_MIGRATION },
  { version: 20, ...DISCOVERIES_MIGRATION },
  { version: 21, ...UPTIME_MIGRATION },
  { version: 22, ...CSP_REPORTS_MIGRATION },
  { version: 23, ...REVENUE_INDEX_MIGRATION },
  { version: 24, ...MAIL_REPORTS_MIGRATION },
  { version: 25, ...AGENCY_WORK_MIGRATION },
  { version: 26, ...SHARED_TARGETS_MIGRATION },
];
