import { once } from "node:events";
import { createServer } from "node:net";
import { probeBrowser } from "../src/browser/browser-connection.ts";

/** A service that drops its first connections, as one does that dies and is started again. */
async function probeAfter(drops, greeting) {
  let connections = 0;
  const server = createServer((socket) => socket.end(connections++ < drops ? "" : `${JSON.stringify(greeting)}\n`));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const said = await probeBrowser({ address: { host: "127.0.0.1", port: server.address().port } });
  server.close();
  return { said, connections };
}

test("a service that dies while it is being asked is asked again", async () => {
  const ready = { type: "ready", version: "140.0", isSandboxed: true };
  expect(await probeAfter(1, ready)).toEqual({ said: ready, connections: 2 });
});

test("a service that says why it cannot run is believed at once", async () => {
  const unavailable = { type: "unavailable", reason: "Chromium did not start." };
  expect(await probeAfter(0, unavailable)).toEqual({ said: unavailable, connections: 1 });
});
