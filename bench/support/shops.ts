import { createHash } from "node:crypto";
import { page, script, type Site } from "@watchpost/lab/site";
import * as z from "zod";
import { startProgram, type Program } from "./program.ts";

/** Numbered names would be one another's look-alikes. */
export function shopAt(number: number): string {
  return `shop${createHash("sha256").update(String(number)).digest("hex").slice(0, 6)}${number}.test`;
}

/** A sound site with a script and an image, and the headers without which three of the 20 checks would not run. */
export function shopSite(number: number): Site {
  return {
    domain: shopAt(number),
    headers: {
      "set-cookie": ["__Host-session", "__cf_bm"].map((name) => `${name}=1; Secure; HttpOnly; SameSite=Lax; Path=/`),
      "ratelimit-limit": "100",
    },
    body: page('<img src="/images/logo.png" alt="">', '<script src="/scripts/app.js"></script>'),
    pages: {
      "/scripts/app.js": script("/*! jQuery v3.7.1 */ document.title += '!';"),
      "/images/logo.png": { headers: { "content-type": "image/png" }, body: Buffer.alloc(2000) },
    },
  };
}

/** Runs a lab of `count` shops in a process of its own, so that its work is not timed as the scanner's. */
export async function withShops(
  count: number,
  delayMs: number,
  work: (settings: Record<string, string>, lab: Program) => Promise<void>,
): Promise<void> {
  const lab = await startProgram(["bench/support/shops-lab.ts", String(count), String(delayMs)]);
  await work(z.record(z.string(), z.string()).parse(JSON.parse(lab.line)), lab).finally(() => lab.stop());
}
