import { createHash } from "node:crypto";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { LRUCache } from "lru-cache";
import { Binary, type Collection, type Db } from "mongodb";
import { encode, measureEncodedFile, type EncodedFile, type Encoding } from "../http/encoding.ts";

export function computeIntegrity(bytes: Buffer): string {
  return `sha384-${createHash("sha384").update(bytes).digest("base64")}`;
}

async function isIntact({ br, gzip, identity }: EncodedFile, integrity: string): Promise<boolean> {
  const unpacked = await Promise.all([promisify(zlib.brotliDecompress)(br), promisify(zlib.gunzip)(gzip)]).catch(
    () => undefined,
  );
  return computeIntegrity(identity) === integrity && unpacked?.every((bytes) => bytes.equals(identity)) === true;
}

/** Releases' files, by hash and already compressed. Releases that have a file in common share it. */
export class FileStore {
  readonly #files: Collection<{ _id: string; touchedAt?: Date } & Record<Encoding, Binary>>;
  readonly #known = new LRUCache<string, EncodedFile>({
    maxSize: 64 * 1024 * 1024,
    sizeCalculation: measureEncodedFile,
  });

  constructor(db: Db) {
    this.#files = db.collection("releaseFiles");
  }

  /** Also mends a stored copy that is damaged. */
  async put(bytes: Buffer): Promise<void> {
    const _id = computeIntegrity(bytes);
    const touchedAt = new Date();
    await this.#files.updateOne({ _id }, { $set: { touchedAt } });
    if (await this.read(_id)) return;
    const { br, gzip } = await encode(bytes);
    const file = { touchedAt, identity: new Binary(bytes), br: new Binary(br), gzip: new Binary(gzip) };
    await this.#files.replaceOne({ _id }, file, { upsert: true });
  }

  /** Reads the database afresh. A file that no longer matches its hash is as good as gone. */
  async read(integrity: string): Promise<EncodedFile | undefined> {
    const stored = await this.#files.findOne({ _id: integrity });
    if (!stored) return undefined;
    const file = {
      br: Buffer.from(stored.br.value()),
      gzip: Buffer.from(stored.gzip.value()),
      identity: Buffer.from(stored.identity.value()),
    };
    return (await isIntact(file, integrity)) ? file : undefined;
  }

  async readCached(integrity: string): Promise<EncodedFile | undefined> {
    const file = this.#known.get(integrity) ?? (await this.read(integrity));
    if (file) this.#known.set(integrity, file);
    return file;
  }

  /** A file that was touched lately may belong to a release that is still being published. */
  async removeAllBut(wanted: string[], touchedBefore: Date): Promise<void> {
    await this.#files.deleteMany({ _id: { $nin: wanted }, touchedAt: { $not: { $gte: touchedBefore } } });
  }
}
