import { createCipheriv, createDecipheriv, createHash, createHmac, hkdfSync, randomBytes } from "node:crypto";
import { commaList } from "@watchpost/engine/settings/environment";
import * as z from "zod";
import type { SealedPurpose } from "./sealed-fields.ts";

const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export interface SecretKey {
  id: string;
  secret: Buffer;
}

const secretKey = z
  .string()
  .regex(
    /^[\w-]{1,32}:[\w+/-]{43,}={0,2}$/,
    `must list id:key pairs, each key being ${KEY_BYTES} or more bytes in base64`,
  )
  .transform((text): SecretKey => {
    const [id = "", secret = ""] = text.split(":");
    return { id, secret: Buffer.from(secret, "base64") };
  });

export const secretKeysSchema = commaList(secretKey).refine(
  (keys) => new Set(keys.map(({ id }) => id)).size === keys.length,
  "must not use an id twice",
);

export function generateSecretKey(id: string): string {
  return `${id}:${randomBytes(KEY_BYTES).toString("base64url")}`;
}

const DERIVED = new WeakMap<SecretKey, Map<string, Buffer>>();

function derive(key: SecretKey, purpose: string): Buffer {
  const known = DERIVED.get(key) ?? new Map<string, Buffer>();
  const derived = known.get(purpose) ?? Buffer.from(hkdfSync("sha256", key.secret, "watchpost", purpose, KEY_BYTES));
  DERIVED.set(key, known.set(purpose, derived));
  return derived;
}

function pseudonymUnder(key: SecretKey, purpose: string, value: string): string {
  return createHmac("sha256", derive(key, `pseudonym ${purpose}`))
    .update(value)
    .digest("base64url");
}

/** The source of every key. The first signs and encrypts; the rest only verify and decrypt. No two purposes share one. */
export class Keyring {
  readonly #keys: SecretKey[];
  readonly #current: SecretKey;

  constructor(keys: SecretKey[]) {
    if (!keys[0]) throw new Error("A keyring needs a key");
    this.#keys = keys;
    this.#current = keys[0];
  }

  /** The current one first. */
  get ids(): string[] {
    return this.#keys.map(({ id }) => id);
  }

  /** These can be stored and shown, and give nothing of a key away. */
  fingerprints(): { id: string; fingerprint: string }[] {
    return this.#keys.map((key) => ({ id: key.id, fingerprint: derive(key, "fingerprint").toString("hex", 0, 8) }));
  }

  /** For a library that does its own signing, current first. */
  signingKeys(purpose: string): Buffer[] {
    return this.#keys.map((key) => derive(key, `sign ${purpose}`));
  }

  /** For a library that numbers its keys, current first. A number follows the key's id, not its place in the list. */
  numberedKeys(purpose: string): { version: number; value: string }[] {
    return this.#keys.map((key) => ({
      version: createHash("sha256").update(key.id).digest().readUInt32BE(),
      value: derive(key, `library ${purpose}`).toString("base64url"),
    }));
  }

  /** For signatures that name their key, current first. */
  namedKeys(purpose: string): SecretKey[] {
    return this.#keys.map((key) => ({ id: key.id, secret: derive(key, `named ${purpose}`) }));
  }

  /** A stand-in for a value that must be counted but not stored. It changes when the current key does. */
  pseudonym(purpose: string, value: string): string {
    return pseudonymUnder(this.#current, purpose, value);
  }

  /** Every pseudonym that a value can have had. */
  pseudonyms(purpose: string, value: string): string[] {
    return this.#keys.map((key) => pseudonymUnder(key, purpose, value));
  }

  /** AES-256-GCM, as `keyId.base64url(nonce, ciphertext, tag)`. */
  encrypt(purpose: SealedPurpose, text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", derive(this.#current, `encrypt ${purpose}`), nonce);
    const sealed = Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]);
    return `${this.#current.id}.${sealed.toString("base64url")}`;
  }

  decrypt(purpose: SealedPurpose, ciphertext: string): string {
    const [id, encoded = ""] = ciphertext.split(".");
    const key = this.#keys.find((one) => one.id === id);
    if (!key) throw new Error(`This was encrypted with key "${id}", which is not in SECRET_KEYS`);
    const sealed = Buffer.from(encoded, "base64url");
    const decipher = createDecipheriv(
      "aes-256-gcm",
      derive(key, `encrypt ${purpose}`),
      sealed.subarray(0, NONCE_BYTES),
      {
        authTagLength: TAG_BYTES,
      },
    ).setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  }
}
