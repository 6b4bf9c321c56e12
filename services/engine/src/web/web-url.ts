/** Node writes out some names in a form that it cannot read back, and setting any part of such a URL ends the process. */
export function webUrl(address: string | undefined, base?: URL): URL | undefined {
  const url = address?.trim() ? URL.parse(address, base) : null;
  return url && /^https?:$/.test(url.protocol) && URL.canParse(url.href) ? url : undefined;
}
