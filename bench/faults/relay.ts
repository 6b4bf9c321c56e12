import net from "node:net";
import { listen, LOOPBACK } from "@watchpost/lab/listen";

export interface Relay {
  port: number;
  /** Cuts what is open and refuses what comes, as a stopped server does. */
  stop: () => Promise<void>;
  start: () => Promise<void>;
}

/** Stands in front of one of the lab's servers, so that the server can be away for a while and keep its state. */
export async function relayTo(port: number): Promise<Relay> {
  const server = net.createServer((client) => {
    const upstream = net.connect(port, LOOPBACK);
    upstream.on("error", () => client.destroy());
    client.on("close", () => upstream.destroy());
    client.pipe(upstream).pipe(client);
  });
  let listening = await listen(server);
  return {
    port: listening.port,
    stop: () => listening.close(),
    async start() {
      listening = await listen(server, listening.port);
    },
  };
}
