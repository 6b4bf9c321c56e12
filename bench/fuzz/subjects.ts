import { browserMessage } from "./subjects/browser-message.ts";
import { certificate } from "./subjects/certificate.ts";
import { cspReport } from "./subjects/csp-report.ts";
import { dnsReply } from "./subjects/dns-reply.ts";
import { advisories, hostList, rdapRecord } from "./subjects/feeds.ts";
import { cookie, headers, policy } from "./subjects/headers.ts";
import { httpReply } from "./subjects/http-reply.ts";
import { sheet, textList, workbook } from "./subjects/lists.ts";
import { mailRecords, spf } from "./subjects/mail-records.ts";
import { dmarcReport, reportArchive, reportMail, tlsReport } from "./subjects/mail-reports.ts";
import { body, markup } from "./subjects/markup.ts";
import { mtaSts } from "./subjects/mta-sts.ts";
import { probedPage } from "./subjects/probed-page.ts";
import { providerReply } from "./subjects/provider-reply.ts";
import { smtpReply } from "./subjects/smtp-reply.ts";
import { handle, target } from "./subjects/targets.ts";
import { pdf, statusFeed } from "./subjects/written-files.ts";
import type { Subject } from "./subject.ts";

export const SUBJECTS: Record<string, () => Subject | Promise<Subject>> = {
  target,
  handle,
  "text-list": textList,
  sheet,
  workbook,
  "http-reply": httpReply,
  headers,
  policy,
  "csp-report": cspReport,
  cookie,
  body,
  markup,
  certificate,
  spf,
  "mail-records": mailRecords,
  "mta-sts": mtaSts,
  "dmarc-report": dmarcReport,
  "tls-report": tlsReport,
  "report-archive": reportArchive,
  "report-mail": reportMail,
  "smtp-reply": smtpReply,
  "dns-reply": dnsReply,
  "host-list": hostList,
  advisories,
  "rdap-record": rdapRecord,
  "provider-reply": providerReply,
  "browser-message": browserMessage,
  "probed-page": probedPage,
  "status-feed": statusFeed,
  pdf,
};
