import type { Check } from "../judging/check.ts";
import { botProtection } from "./checks/bot-protection.ts";
import { csp } from "./checks/csp.ts";
import { directory } from "./checks/directory.ts";
import { dmarc } from "./checks/dmarc.ts";
import { dnsExposure } from "./checks/dns-exposure.ts";
import { emailSpoofing } from "./checks/email-spoofing.ts";
import { httpHttps } from "./checks/http-https.ts";
import { jsLibs } from "./checks/js-libs.ts";
import { malware } from "./checks/malware.ts";
import { rateLimiting } from "./checks/rate-limiting.ts";
import { redirects } from "./checks/redirects.ts";
import { securityHeaders } from "./checks/security-headers.ts";
import { seoInjection } from "./checks/seo-injection.ts";
import { sessionSecurity } from "./checks/session-security.ts";
import { sqli } from "./checks/sqli.ts";
import { thirdParty } from "./checks/third-party.ts";
import { tlsSsl } from "./checks/tls-ssl.ts";
import { typosquatting } from "./checks/typosquatting.ts";
import { whoisPrivacy } from "./checks/whois-privacy.ts";
import { xss } from "./checks/xss.ts";
import type { WebsiteEvidence } from "./evidence.ts";

/** In the order of the report. */
export const WEBSITE_CHECKS: Check<WebsiteEvidence>[] = [
  tlsSsl,
  csp,
  xss,
  sqli,
  securityHeaders,
  sessionSecurity,
  httpHttps,
  redirects,
  directory,
  jsLibs,
  thirdParty,
  seoInjection,
  malware,
  dmarc,
  emailSpoofing,
  dnsExposure,
  whoisPrivacy,
  typosquatting,
  rateLimiting,
  botProtection,
];
