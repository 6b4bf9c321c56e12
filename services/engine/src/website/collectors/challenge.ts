import { lineValues } from "../../web/headers.ts";
import type { Hop } from "./chain.ts";

const CHALLENGE_HEADERS: [vendor: string, header: string, value: RegExp][] = [
  ["Cloudflare", "cf-mitigated", /challenge/i],
  ["AWS WAF", "x-amzn-waf-action", /challenge|captcha/i],
  ["Vercel", "x-vercel-mitigated", /challenge/i],
  ["SiteGround", "sg-captcha", /challenge/i],
];

/** Marks of a page that stands in for the real one. A widget on an ordinary page has none of them. */
const CHALLENGE_MARKUP: [vendor: string, mark: RegExp][] = [
  ["Cloudflare", /window\._cf_chl_opt|<title>Just a moment\.\.\.<\/title>/],
  ["Imperva", /Request unsuccessful\. Incapsula incident ID/],
  ["DataDome", /ct\.captcha-delivery\.com\/[ci]\.js/],
  ["Sucuri", /sucuri_cloudproxy_js\s?=/],
  ["Anubis", /id="anubis_challenge"/],
];

const CHALLENGE_PAGE_BYTES = 64 * 1024;

/** Whose bot challenge a reply is, if it is one. Some come with status 200. */
export function challengeIn({ headers }: Hop, bytes: Buffer): string | undefined {
  const markup = bytes.length <= CHALLENGE_PAGE_BYTES ? bytes.toString("latin1") : "";
  const byHeader = CHALLENGE_HEADERS.find(([, name, value]) =>
    lineValues(headers, name).some((line) => value.test(line)),
  );
  return (byHeader ?? CHALLENGE_MARKUP.find(([, mark]) => mark.test(markup)))?.[0];
}
