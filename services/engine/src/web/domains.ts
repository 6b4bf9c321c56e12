import { parse } from "tldts";

export interface Domain {
  /** The name that its owner controls: shop.co.uk for www.shop.co.uk. */
  name: string;
  suffix: string;
  /** The suffix is a platform's, such as github.io, so no registry knows this name. */
  onPlatform: boolean;
}

/** Platforms that give each customer a name under their own, and that the Public Suffix List leaves out. */
const UNLISTED_PLATFORMS = new Set(
  `squarespace.com weebly.com tumblr.com substack.com bigcartel.com godaddysites.com jimdosite.com jimdofree.com
  mystrikingly.com site123.me webnode.page mybigcommerce.com company.site sumupstore.com ghost.io wordpress.com
  neocities.org`.split(/\s+/),
);

export function parseDomain(host: string): Domain | undefined {
  const { domain, subdomain, publicSuffix, isPrivate } = parse(host, { allowPrivateDomains: true });
  if (!domain || !publicSuffix) return undefined;
  const customer = subdomain?.split(".").at(-1);
  if (customer && customer !== "www" && UNLISTED_PLATFORMS.has(domain))
    return { name: `${customer}.${domain}`, suffix: domain, onPlatform: true };
  return { name: domain, suffix: publicSuffix, onPlatform: isPrivate === true };
}

function findSiteName(host: string): string {
  return parseDomain(host)?.name ?? host;
}

/** A page can have 100,000 links, and each is held against the same page. */
let lastPage = { host: "", site: "" };

export function isOffSite({ hostname }: URL, { hostname: host }: URL): boolean {
  if (hostname === host) return false;
  if (host !== lastPage.host) lastPage = { host, site: findSiteName(host) };
  return !hostname.includes(lastPage.site) || findSiteName(hostname) !== lastPage.site;
}

export function isAtOrUnder(host: string, domain: string): boolean {
  return `.${host.replace(/\.$/, "")}`.endsWith(`.${domain}`);
}
