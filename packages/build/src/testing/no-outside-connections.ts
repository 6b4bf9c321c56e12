// Fails any test in which this process, or a Node process that it starts, tries to reach beyond loopback.
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach } from "@jest/globals";
import { isLoopback, raiseFence } from "./connection-fence.ts";

const file = join(tmpdir(), `watchpost-breaches-${randomUUID()}`);
process.env.FENCE_BREACHES = file;
process.env.NODE_OPTIONS = `--import=${pathToFileURL(join(import.meta.dirname, "fence-child.ts")).href}`;

const lower = raiseFence({ allows: isLoopback, onBreach: (host) => appendFileSync(file, `${host}\n`) });

function failOnBreach(): void {
  if (!existsSync(file)) return;
  const hosts = readFileSync(file, "utf8");
  rmSync(file);
  throw new Error(`The test tried to reach beyond loopback:\n${hosts}`);
}

afterEach(failOnBreach);
afterAll(() => {
  lower();
  failOnBreach();
});
