import dgram from "node:dgram";
import dns from "node:dns/promises";
import { once } from "node:events";
import net from "node:net";
import { isLoopback, raiseFence } from "../src/testing/connection-fence.ts";

test("only loopback counts as loopback", () => {
  expect(["127.0.0.1", "127.9.9.9", "::1", "localhost"].every(isLoopback)).toBe(true);
  expect(["192.0.2.1", "10.0.0.1", "127.example", "shop.example", "::"].filter(isLoopback)).toEqual([]);
});

describe("a fence that allows one loopback address", () => {
  const breaches = [];
  let lower;
  beforeEach(() => {
    breaches.length = 0;
    lower = raiseFence({ allows: (host) => host === "127.0.0.1", onBreach: (host) => breaches.push(host) });
  });
  afterEach(() => lower());

  test("stops TCP, UDP and lookups to another", () => {
    const udp = dgram.createSocket("udp4");
    expect(() => net.connect(9, "127.0.0.2")).toThrow("127.0.0.2");
    expect(() => udp.send("x", 9, "127.0.0.3")).toThrow("127.0.0.3");
    expect(() => dns.lookup("localhost")).toThrow("localhost");
    udp.close();
    expect(breaches).toEqual(["127.0.0.2", "127.0.0.3", "localhost"]);
  });

  test("stops a name whose own lookup leads to another", async () => {
    const lookup = (_name, _options, done) => setImmediate(() => done(null, [{ address: "127.0.0.2", family: 4 }]));
    await expect(once(net.connect({ host: "shop.test", port: 9, lookup }), "connect")).rejects.toThrow("127.0.0.2");
    expect(breaches).toEqual(["127.0.0.2"]);
  });
});
