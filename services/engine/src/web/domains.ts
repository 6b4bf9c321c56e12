import { parse } from "tldts";

export interface Domain {
  /** The name that its owner controls: shop.co.uk for www.shop.co.uk. */
  name: string;
  suffix: string;
  /** The suffix is a platform's, such as github.io, so no registry knows this name. */
  onPlatform: boolean;
}

export function domainOf(host: string): Domain | undefined {
  const { domain, publicSuffix, isPrivate } = parse(host, { allowPrivateDomains: true });
  return domain && publicSuffix ? { name: domain, suffix: publicSuffix, onPlatform: isPrivate === true } : undefined;
}

export function isOffSite(url: URL, page: URL): boolean {
  const siteOf = ({ hostname }: URL): string => domainOf(hostname)?.name ?? hostname;
  return siteOf(url) !== siteOf(page);
}

export function isAtOrUnder(host: string, domain: string): boolean {
  return `.${host.replace(/\.$/, "")}`.endsWith(`.${domain}`);
}
