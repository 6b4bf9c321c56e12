import { promisify } from "node:util";
import zlib from "node:zlib";
import type { FastifyReply } from "fastify";
import Negotiator from "negotiator";

export type Encoding = "br" | "gzip" | "identity";
export type EncodedFile = Record<Encoding, Buffer>;

const QUICK_QUALITY = 5;

async function encodeAt(identity: Buffer, quality: number): Promise<EncodedFile> {
  const [br, gzip] = await Promise.all([
    promisify(zlib.brotliCompress)(identity, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: quality } }),
    promisify(zlib.gzip)(identity, { level: Math.min(quality, zlib.constants.Z_BEST_COMPRESSION) }),
  ]);
  return { br, gzip, identity };
}

/** As small as it can be, for a file that is kept. */
export function encode(identity: Buffer): Promise<EncodedFile> {
  return encodeAt(identity, zlib.constants.BROTLI_MAX_QUALITY);
}

/** For a reply that someone is waiting for. */
export function encodeQuickly(identity: Buffer): Promise<EncodedFile> {
  return encodeAt(identity, QUICK_QUALITY);
}

export function measureEncodedFile({ br, gzip, identity }: EncodedFile): number {
  return br.length + gzip.length + identity.length;
}

function chooseEncoding(accepted: string | undefined): Encoding {
  if (!accepted) return "identity";
  const usable = new Negotiator({ headers: { "accept-encoding": accepted } }).encodings(["br", "gzip"]);
  return usable.includes("br") ? "br" : usable.includes("gzip") ? "gzip" : "identity";
}

/** Sends the smallest form that the caller can read. */
export function sendEncoded(reply: FastifyReply, file: EncodedFile): FastifyReply {
  const encoding = chooseEncoding(reply.request.headers["accept-encoding"]);
  if (encoding !== "identity") reply.header("content-encoding", encoding);
  return reply.header("vary", "accept-encoding").send(file[encoding]);
}
