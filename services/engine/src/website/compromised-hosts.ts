import { isAtOrUnder } from "../web/domains.ts";

/** polyfill.io and the hosts that researchers tied to the same operator in June 2024. */
const COMPROMISED = [
  "polyfill.io",
  "polyfill.com",
  "polyfill.site",
  "polyfillcache.com",
  "bootcdn.net",
  "bootcss.com",
  "staticfile.net",
  "staticfile.org",
  "unionadjs.com",
  "xhsbpza.com",
  "union.macoms.la",
  "newcrbpc.com",
  "googie-anaiytics.com",
];

export const COMPROMISE_REPORT = "https://sansec.io/research/polyfill-supply-chain-attack";

export function isCompromisedHost(host: string): boolean {
  return COMPROMISED.some((domain) => isAtOrUnder(host, domain));
}
