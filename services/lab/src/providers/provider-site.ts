import { json, type Site } from "../site.ts";
import { LAB_KEY, urlhausHost, webRiskSearch } from "./blocklists.ts";
import { rdapDomain } from "./rdap.ts";

/** One real advisory, in the form of the Retire.js feed. */
export const ADVISORY_FEED = {
  jquery: {
    vulnerabilities: [
      {
        atOrAbove: "1.2.0",
        below: "3.5.0",
        severity: "medium",
        cwe: ["CWE-79"],
        identifiers: {
          CVE: ["CVE-2020-11022"],
          summary: "Sanitised HTML can still run script when it is passed to .html() or .append().",
        },
        info: [],
      },
    ],
    extractors: {
      uri: ["/(§§version§§)/jquery\\.js"],
      filename: ["jquery-(§§version§§)\\.js"],
      filecontent: ["jQuery v(§§version§§)"],
    },
  },
};

export const PROVIDER_SETTINGS = {
  SCAN_JS_ADVISORIES: "https://feeds.lab.test/advisories.json",
  RDAP_BOOTSTRAP_URL: "https://feeds.lab.test/dns.json",
  WEB_RISK_API_URL: "https://webrisk.lab.test",
  WEB_RISK_API_KEY: LAB_KEY,
  URLHAUS_API_URL: "https://urlhaus.lab.test",
  URLHAUS_AUTH_KEY: LAB_KEY,
};

/** The outside services, as hosts under lab.test. */
export function providerSites(siteAt: (host: string) => Site | undefined): Site[] {
  const bootstrap = { version: "1.0", services: [[["test", "example"], ["https://registry.lab.test/"]]] };
  return [
    { domain: "feeds.lab.test", pages: { "/advisories.json": json(ADVISORY_FEED), "/dns.json": json(bootstrap) } },
    { domain: "webrisk.lab.test", pages: { "/v1/uris:search": webRiskSearch(siteAt) } },
    { domain: "urlhaus.lab.test", pages: { "/v1/host/": urlhausHost(siteAt) } },
    { domain: "registry.lab.test", pages: { "*": rdapDomain(siteAt, "registry") } },
    { domain: "registrar.lab.test", pages: { "*": rdapDomain(siteAt, "registrar") } },
  ];
}
