import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAuthority, type Authority } from "./authority.ts";
import { serveDns } from "./dns-server.ts";
import { LOOPBACK } from "./listen.ts";
import { PROVIDER_SETTINGS, providerSites } from "./providers/provider-site.ts";
import { soundRecords, type Site } from "./site.ts";
import { serveSites, type SeenRequest } from "./web-servers.ts";
import { Zone } from "./zone.ts";

export interface Lab {
  /** The settings that wire the product to this lab. */
  settings: Record<string, string>;
  authority: Authority;
  zone: Zone;
  requests: SeenRequest[];
  add: (...sites: Site[]) => void;
  close: () => Promise<void>;
}

/** Starts DNS, HTTP and TLS servers on free loopback ports. It needs no root and no network. */
export async function startLab(): Promise<Lab> {
  const zone = new Zone();
  const sites = new Map<string, Site>();
  const siteAt = (host: string): Site | undefined =>
    sites.get(host) ?? (host.includes(".") ? siteAt(host.slice(host.indexOf(".") + 1)) : undefined);

  const add = (...added: Site[]): void => {
    for (const site of added) {
      sites.set(site.domain, site);
      for (const [key, records] of Object.entries({ ...soundRecords(site.domain, LOOPBACK), ...site.dns })) {
        const [label, type = ""] = key.split(" ");
        if (records) zone.set(label === "@" ? site.domain : `${label}.${site.domain}`, type, records);
      }
    }
  };
  add(...providerSites(siteAt));

  const [trusted, stranger] = await Promise.all([
    createAuthority("Lab Authority"),
    createAuthority("Unknown Authority"),
  ]);
  const folder = await mkdtemp(join(tmpdir(), "watchpost-lab-"));
  const authorityFile = join(folder, "authority.pem");
  await writeFile(authorityFile, trusted.pem);

  const requests: SeenRequest[] = [];
  const dns = await serveDns(zone);
  const { http, https } = await serveSites({ siteAt, trusted, stranger, requests });
  return {
    settings: {
      SCAN_DNS_SERVERS: `${LOOPBACK}:${dns.port}`,
      SCAN_ALLOW_CIDRS: `${LOOPBACK}/32`,
      SCAN_PORT_MAP: `80:${http.port},443:${https.port},8080:${http.port},8443:${https.port}`,
      NODE_EXTRA_CA_CERTS: authorityFile,
      ...PROVIDER_SETTINGS,
    },
    authority: trusted,
    zone,
    requests,
    add,
    async close() {
      await Promise.all([dns.close(), http.close(), https.close(), rm(folder, { recursive: true, force: true })]);
    },
  };
}
