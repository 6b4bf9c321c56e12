const LABEL = /^(?!-)[a-z0-9_-]{1,63}(?<!-)$/;
const TOP_LEVEL = /^(?:[a-z]{2,63}|xn--[a-z0-9-]+)$/;

export function isIpLiteral(host: string): boolean {
  return host.startsWith("[") || /^\d+\.\d+\.\d+\.\d+$/.test(host);
}

export function isPrivateName(host: string): boolean {
  return /(?:^|\.)(?:localhost|local|internal|lan|home\.arpa)$/.test(host);
}

/** Whether a lower-case ASCII name has the shape of a host on the public internet. */
export function isDomainName(host: string): boolean {
  const labels = host.split(".");
  return (
    host.length <= 253 &&
    labels.length >= 2 &&
    labels.every((label) => LABEL.test(label)) &&
    TOP_LEVEL.test(labels.at(-1) ?? "") &&
    // Not all that starts as Punycode decodes, and no URL can hold what does not.
    (!host.includes("xn--") || readUrl(host) !== undefined)
  );
}

/** Reads an address with or without its scheme, as a browser's address bar does. */
export function readUrl(text: string): URL | undefined {
  const hasScheme = /^[a-z][a-z0-9+.-]*:\/\/|^https?:(?!\d)/i.test(text);
  const assumed = /^[^/?#]*:80(?:[/?#]|$)/.test(text) ? "http" : "https";
  try {
    // Node writes out some names, such as éxn--a, in a form that it cannot read back. Setting any part of such a URL
    // ends the process, where parsing it again only throws.
    const parsed = new URL(hasScheme ? text : `${assumed}://${text}`);
    const url = parsed.href.includes("xn--") ? new URL(parsed.href) : parsed;
    if (url.hostname.endsWith(".")) url.hostname = url.hostname.slice(0, -1);
    return url;
  } catch {
    return undefined;
  }
}
