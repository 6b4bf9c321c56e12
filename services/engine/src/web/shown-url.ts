/** An address for a report. Queries and path parameters can hold session ids, so they are left out. */
export function shownUrl(url: URL): string {
  return `${url.protocol}//${url.host}${url.pathname.replace(/;[^/]*/g, ";…")}${url.search ? "?…" : ""}`;
}

/** An address that is suspected of harm, written so that nothing turns it into a link. */
export function defanged(address: string): string {
  return address.replace(/^http/, "hxxp").replaceAll(".", "[.]");
}
