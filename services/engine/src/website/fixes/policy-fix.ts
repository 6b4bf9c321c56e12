import { createHash } from "node:crypto";
import type { Fix } from "@watchpost/contracts/report";
import type { Document } from "../../web/html/document.ts";
import { isCompromisedHost } from "../compromised-hosts.ts";
import { DEVELOPER, headerSnippets } from "./server-snippets.ts";

const MOST_ORIGINS = 15;
const MOST_HASHES = 10;
/** A URL's host may hold quotes, semicolons and dollar signs, all of which mean something in a server's settings. */
const PLAIN_ORIGIN = /^https:\/\/[a-z0-9.-]{1,100}(?::\d+)?$/;

/** A policy that allows the scripts that the page has now, and no others. */
function suggestedPolicy(document: Document | undefined): string {
  const origins = (document?.references ?? [])
    .filter(({ kind, url }) => kind === "script" && url.host !== document?.url.host && !isCompromisedHost(url.hostname))
    .map(({ url }) => `https://${url.host}`)
    .filter((origin) => PLAIN_ORIGIN.test(origin));
  const hashes = [...new Set(document?.inlineScripts)]
    .slice(0, MOST_HASHES)
    .map((text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`);
  const sources = ["'self'", ...[...new Set(origins)].slice(0, MOST_ORIGINS), ...hashes];
  return `script-src ${sources.join(" ")}; object-src 'none'; base-uri 'self'`;
}

export function policyFix(document: Document | undefined, hasPolicy: boolean): Fix {
  const policy = suggestedPolicy(document);
  const enforce = hasPolicy
    ? "When nothing is reported, merge these directives into the policy that you have, in place of its own script rules."
    : "When nothing is reported, enforce the policy and remove the report-only header.";
  return {
    who: DEVELOPER,
    steps: [
      {
        text: "Try this policy in report-only mode, which blocks nothing. It is built from the scripts that we saw on this page.",
        snippets: headerSnippets("Content-Security-Policy-Report-Only", policy),
      },
      {
        text: "Use the site, checkout included, with the browser's console open. Add any host that you trust and that it reports, and move inline scripts and onclick attributes into files.",
      },
      { text: enforce, snippets: headerSnippets("Content-Security-Policy", policy) },
    ],
  };
}
