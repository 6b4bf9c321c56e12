import { randomBytes } from "node:crypto";
import { generateSecretKey, secretKeysSchema } from "@watchpost/bff/platform/keyring";
import { UserError } from "../exit.ts";

/** Prints a line for an `.env` file, and stores nothing. */
export function keysCommand({ rotate }: { rotate?: true }): void {
  const kept = rotate ? [process.env.SECRET_KEYS?.trim() ?? ""] : [];
  if (kept.some((keys) => !secretKeysSchema.safeParse(keys).success))
    throw new UserError("--rotate needs the present keys in SECRET_KEYS. Generated ones are in DATA_DIR/secret-keys.");
  // Ciphertext names its key, so an id must never come round again.
  const id = `${new Date().toISOString().slice(0, 10)}-${randomBytes(2).toString("hex")}`;
  process.stdout.write(`SECRET_KEYS=${[generateSecretKey(id), ...kept].join(",")}\n`);
}
