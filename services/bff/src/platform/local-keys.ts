import { randomUUID } from "node:crypto";
import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorCodeOf } from "@watchpost/engine/network/failure";
import { generateSecretKey, secretKeysSchema, type SecretKey } from "./keyring.ts";
import { StartError } from "./start-error.ts";

/** The keys of a local deployment, generated on its first start. */
export async function localKeys(dataDir: string): Promise<SecretKey[]> {
  const file = join(dataDir, "secret-keys");
  const draft = `${file}.${randomUUID()}`;
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await writeFile(draft, `${generateSecretKey("1")}\n`, { mode: 0o600 });
  try {
    // Linking never replaces a file, so processes that start together agree on one whole key.
    await link(draft, file);
  } catch (error) {
    if (errorCodeOf(error) !== "EEXIST") throw error;
  } finally {
    await rm(draft);
  }

  const keys = secretKeysSchema.safeParse(await readFile(file, "utf8"));
  if (!keys.success)
    throw new StartError(`${file} does not hold valid keys. Restore it, or delete it to generate new ones.`);
  return keys.data;
}
