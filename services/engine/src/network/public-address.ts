import { isIPv4 } from "node:net";
import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
/** Azure's host agent sits at a public address that only its own machines can reach. */
const AZURE_HOST = "168.63.129.16";

function within(address: ipaddr.IPv4 | ipaddr.IPv6, range: ReturnType<typeof ipaddr.parseCIDR>): boolean {
  return address.kind() === range[0].kind() && address.match(range);
}

/** Whether an address is public unicast, or in a range that the operator said to treat as such. */
export function isPublicAddress(text: string, allowCidrs: readonly string[]): boolean {
  // ipaddr.js tries every text as IPv6 first, and throws an error each time.
  const family = isIPv4(text) ? ipaddr.IPv4 : ipaddr;
  if (!family.isValid(text)) return false;
  const address = family.parse(text);
  if (allowCidrs.some((cidr) => within(address, (cidr.includes(":") ? ipaddr.IPv6 : ipaddr.IPv4).parseCIDR(cidr))))
    return true;
  if (address.kind() === "ipv6" && !within(address, GLOBAL_IPV6)) return false;
  return address.range() === "unicast" && address.toString() !== AZURE_HOST;
}
