// Observatory has no setting for a resolver or a port, so every connection of this process is pointed at the lab.
import { Resolver } from "node:dns/promises";
import http from "node:http";
import https from "node:https";
import type { LookupFunction } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder = "", ...hosts] = process.argv.slice(2);
const { SCAN_DNS_SERVERS = "", SCAN_PORT_MAP = "" } = process.env;
const ports = new Map(SCAN_PORT_MAP.split(",").map((pair) => [pair.split(":")[0], Number(pair.split(":")[1])]));
const resolver = new Resolver();
resolver.setServers([SCAN_DNS_SERVERS]);

const lookup: LookupFunction = (name, { all }, done) => {
  resolver.resolve4(name).then(
    ([address = ""]) => (all ? done(null, [{ address, family: 4 }]) : done(null, address, 4)),
    (error: Error) => done(error, ""),
  );
};

for (const { prototype } of [http.Agent, https.Agent]) {
  // oxlint-disable-next-line typescript/unbound-method -- it is called with its agent below
  const connect = prototype.createConnection;
  prototype.createConnection = function (options, done) {
    return connect.call(this, { ...options, lookup, port: ports.get(String(options.port)) }, done);
  };
}

const { scan }: { scan: (host: string) => Promise<unknown> } = await import(
  pathToFileURL(join(folder, "src/scanner/index.js")).href
);
const results = [];
for (const host of hosts) results.push(await scan(host));
process.stdout.write(JSON.stringify(results), () => process.exit());
