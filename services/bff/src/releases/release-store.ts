import { createHash } from "node:crypto";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { releaseSchema, type Release } from "@watchpost/contracts/release";
import { LRUCache } from "lru-cache";
import { Binary, type Collection, type Db } from "mongodb";
import { isDuplicateKey } from "../platform/database.ts";

export type Encoding = "br" | "gzip" | "identity";
export type EncodedFile = Record<Encoding, Buffer>;

interface Pointer {
  _id: string;
  version: string;
  /** A pointer that a team has promoted no longer follows the bundled build. */
  follows: "bundled" | "promoted";
}

function integrityOf(bytes: Buffer): string {
  return `sha384-${createHash("sha384").update(bytes).digest("base64")}`;
}

function ignoreDuplicate(error: unknown): void {
  if (!isDuplicateKey(error)) throw error;
}

/** Releases and their files, which are written once and never changed, and the pointers to those that are live. */
export class ReleaseStore {
  /** The manifest is kept as text, since its keys are package names, and text compares exactly. */
  readonly #releases: Collection<{ _id: string; manifest: string; createdAt: Date }>;
  readonly #files: Collection<{ _id: string } & Record<Encoding, Binary>>;
  readonly #pointers: Collection<Pointer>;
  readonly #knownReleases = new LRUCache<string, Release>({ max: 200 });
  readonly #knownFiles = new LRUCache<string, EncodedFile>({
    maxSize: 64 * 1024 * 1024,
    sizeCalculation: ({ br, gzip, identity }) => br.length + gzip.length + identity.length,
  });

  constructor(db: Db) {
    this.#releases = db.collection("releases");
    this.#files = db.collection("releaseFiles");
    this.#pointers = db.collection("composition");
  }

  /** Stores a release after its files, so that one that can be found is whole. Repeating it changes nothing. */
  async add(release: Release, read: (path: string) => Promise<Buffer>): Promise<void> {
    const id = `${release.name}@${release.version}`;
    const manifest = JSON.stringify(release);
    if (!(await this.find(release.name, release.version))) {
      await Promise.all(release.files.map(async (file) => this.#addFile(file, await read(file.path))));
      await this.#releases.insertOne({ _id: id, manifest, createdAt: new Date() }).catch(ignoreDuplicate);
    }
    if (
      JSON.stringify(await this.find(release.name, release.version)) !== JSON.stringify(releaseSchema.parse(release))
    ) {
      throw new Error(`${id} exists with other contents, and a release never changes`);
    }
  }

  async find(name: string, version: string): Promise<Release | undefined> {
    const id = `${name}@${version}`;
    if (!this.#knownReleases.has(id)) {
      const stored = await this.#releases.findOne({ _id: id });
      if (stored) this.#knownReleases.set(id, releaseSchema.parse(JSON.parse(stored.manifest)));
    }
    return this.#knownReleases.get(id);
  }

  async file(integrity: string): Promise<EncodedFile | undefined> {
    const known = this.#knownFiles.get(integrity);
    const stored = known ? null : await this.#files.findOne({ _id: integrity });
    if (!stored) return known;
    const file = {
      br: Buffer.from(stored.br.value()),
      gzip: Buffer.from(stored.gzip.value()),
      identity: Buffer.from(stored.identity.value()),
    };
    this.#knownFiles.set(integrity, file);
    return file;
  }

  /** Points the composition at these builds, and drops the bundled ones that are gone. Promotions are left alone. */
  async followBundled(releases: Release[]): Promise<void> {
    for (const { name, version } of releases) {
      await this.#pointers
        .updateOne({ _id: name, follows: "bundled" }, { $set: { version } }, { upsert: true })
        .catch(ignoreDuplicate);
    }
    await this.#pointers.deleteMany({ follows: "bundled", _id: { $nin: releases.map(({ name }) => name) } });
  }

  async live(): Promise<Release[]> {
    const pointers = await this.#pointers.find({}, { sort: { _id: 1 } }).toArray();
    const releases = await Promise.all(pointers.map(({ _id, version }) => this.find(_id, version)));
    return releases.filter((release) => release !== undefined);
  }

  async #addFile({ path, integrity }: Release["files"][number], bytes: Buffer): Promise<void> {
    if (integrityOf(bytes) !== integrity) throw new Error(`${path} does not match its hash`);
    if (await this.#files.countDocuments({ _id: integrity })) return;
    const [br, gzip] = await Promise.all([
      promisify(zlib.brotliCompress)(bytes),
      promisify(zlib.gzip)(bytes, { level: 9 }),
    ]);
    await this.#files
      .insertOne({ _id: integrity, identity: new Binary(bytes), br: new Binary(br), gzip: new Binary(gzip) })
      .catch(ignoreDuplicate);
  }
}
