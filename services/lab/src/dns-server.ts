import dgram from "node:dgram";
import { once } from "node:events";
import net from "node:net";
import dnsPacket, { type Packet } from "dns-packet";
import { listen, LOOPBACK, type Listening } from "./listen.ts";
import type { Zone } from "./zone.ts";

const RESPONSE_CODES = { NOERROR: 0, SERVFAIL: 2, NXDOMAIN: 3 };
const UDP_BYTES = 1232;
const BIND_ATTEMPTS = 10;

function replyTo(zone: Zone, bytes: Buffer): (Packet & { flags: number }) | undefined {
  const { id, questions, flag_cd: unchecked, flag_ad: wantsProof } = dnsPacket.decode(bytes);
  const reply = questions?.[0] && zone.answer(questions[0].name.toLowerCase(), questions[0].type, unchecked);
  if (!reply || reply === "silent") return undefined;
  const validated = wantsProof && zone.isSigned(questions[0]?.name ?? "") ? dnsPacket.AUTHENTIC_DATA : 0;
  const flags = dnsPacket.RECURSION_DESIRED | dnsPacket.RECURSION_AVAILABLE | validated | RESPONSE_CODES[reply.code];
  return { type: "response", id, flags, questions, answers: reply.answers };
}

function after(ms: number, work: () => unknown): void {
  if (ms > 0) setTimeout(work, ms);
  else work();
}

function udpServer(zone: Zone, delayMs: number): dgram.Socket {
  const socket = dgram.createSocket({ type: "udp4", recvBufferSize: 1 << 22 });
  let isOpen = true;
  socket.on("close", () => (isOpen = false));
  return socket.on("message", (bytes, peer) => {
    const reply = replyTo(zone, bytes);
    if (!reply) return;
    const fits = dnsPacket.encodingLength(reply) <= UDP_BYTES;
    const sent = fits ? reply : { ...reply, flags: reply.flags | dnsPacket.TRUNCATED_RESPONSE, answers: [] };
    const encoded = dnsPacket.encode(sent);
    after(delayMs, () => isOpen && socket.send(encoded, peer.port, peer.address));
  });
}

/** Serves a zone over UDP and TCP on one port. */
export async function serveDns(zone: Zone, delayMs = 0, attempts = BIND_ATTEMPTS): Promise<Listening> {
  const tcp = await listen(
    net.createServer((socket) =>
      socket.once("data", (bytes: Buffer) => {
        const reply = replyTo(zone, bytes.subarray(2));
        if (reply) after(delayMs, () => socket.end(dnsPacket.streamEncode(reply)));
      }),
    ),
  );
  const udp = udpServer(zone, delayMs);
  const close = async (): Promise<void> => {
    udp.close();
    await tcp.close();
  };
  try {
    await once(udp.bind(tcp.port, LOOPBACK), "listening");
    return { port: tcp.port, close };
  } catch (error) {
    // A port that is free for TCP may be taken for UDP.
    await close();
    if (attempts <= 1) throw error;
    return serveDns(zone, delayMs, attempts - 1);
  }
}
