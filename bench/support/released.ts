import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, setUpWith } from "../../scripts/launcher/shell.mjs";
import { toolFolder } from "../../scripts/launcher/toolchain.mjs";
import { WATCHPOST } from "./program.ts";

/** The release that today's speed is held against. */
export const RELEASED = "5a521ae";

/** Sets that release up from this repository's history, apart from the checkout, and gives the path of its command. */
export async function releasedCommand(): Promise<string> {
  const folder = toolFolder(`watchpost-${RELEASED}`);
  const stamp = join(folder, "is-set-up");
  if (!existsSync(stamp)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const archive = join(folder, "source.tar");
    await setUpWith(["git", "archive", "--output", archive, RELEASED], ROOT);
    await setUpWith(["tar", "--extract", "--file", archive], folder);
    await setUpWith(["npm", "run", "setup"], folder);
    writeFileSync(stamp, "");
  }
  return join(folder, WATCHPOST);
}
