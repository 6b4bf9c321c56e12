import { isDomainName, isIpLiteral, isPrivateName, readUrl } from "./host-name.ts";
import { accept, refuse, type Parsed, type TargetLimits } from "./target.ts";

const EXAMPLE = "Enter an address such as shop.example.";

export function effectivePort(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

export function parseWebsite(text: string, limits: TargetLimits): Parsed {
  if (/^(?!https?:)(?:[a-z][a-z0-9+.-]*:\/\/|(?:javascript|data|mailto|tel|about|blob):)/i.test(text)) {
    return refuse("Only http:// and https:// addresses can be scanned.");
  }
  const authority = /^(?:https?:)?\/*([^/?#\\]*)/i.exec(text)?.[1] ?? "";
  if (authority.includes(" ")) return refuse(`A web address has no spaces in its name. ${EXAMPLE}`);
  if (authority.includes("@")) {
    return refuse("That looks like an e-mail address, or has a user name or password in it. Enter the site alone.");
  }

  const url = /\p{Cc}/u.test(text) ? undefined : readUrl(text);
  if (!url) return refuse(`That is not a web address. ${EXAMPLE}`);

  const host = url.hostname;
  if (isPrivateName(host)) {
    return refuse(`${host} is a name on a private network. Only public sites can be scanned.`, "private-target");
  }
  // Browsers read "2130706433" and "1.2" as IP addresses. A person who types them means something else.
  const isWrittenAddress = isIpLiteral(host) && (host.startsWith("[") || authority.startsWith(host));
  if (!isWrittenAddress && !isDomainName(host)) {
    const lacksEnding = /^[a-z][a-z0-9-]*$/.test(host);
    return refuse(
      lacksEnding ? "That name has no ending, such as .com or .co.uk." : `That is not a web address. ${EXAMPLE}`,
    );
  }
  if (!limits.ports.includes(effectivePort(url))) {
    const allowed = limits.ports.join(", ");
    return refuse(`Port ${effectivePort(url)} is not scanned. The ports allowed are ${allowed}.`, "port-not-allowed");
  }

  if (url.href.includes("#")) url.hash = "";
  return accept({ kind: "website", target: url.href });
}
