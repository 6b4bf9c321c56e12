import assert from "node:assert/strict";
import { cspSetupSchema, type CspSetup } from "@watchpost/contracts/csp";
import { addAsset } from "../add-asset.ts";
import { refusal } from "../expect.ts";
import { asFile, type Answer } from "../visitor.ts";
import type { World } from "../world.ts";

const MEGABYTE = 1024 * 1024;

export async function tryCspReports(world: World): Promise<void> {
  const { attempt, visitor } = world;
  const owner = await world.member();
  const domain = world.site();
  const path = `assets/${await addAsset(owner, "website", domain, world)}/csp`;
  await owner.send(path, undefined, "PUT");
  const readSetup = async (): Promise<CspSetup> => cspSetupSchema.parse((await owner.send(path)).body.setup);
  const intake = new URL((await readSetup()).endpoint).pathname.replace("/api/v1/", "");
  let hosts = 0;
  const send = (count: number, from = visitor(), sample = ""): Promise<Answer> => {
    const reports = Array.from({ length: count }, () => ({
      type: "csp-violation",
      url: `https://${domain}/`,
      body: {
        blockedURL: sample ? "inline" : `https://host${hosts++}.test/a.js`,
        effectiveDirective: "script-src",
        originalPolicy: "default-src 'self'",
        sample,
      },
    }));
    from.origin = `https://${domain}`;
    return from.send(intake, asFile(JSON.stringify(reports)));
  };
  const isTaken = async (answer: Promise<Answer>): Promise<string> => {
    assert.equal((await answer).status, 204);
    return "204";
  };

  await attempt("100 CSP reports in a request", 3, () => isTaken(send(100)));
  await attempt("2,000 CSP reports in a request", 3, async () => refusal(await send(2000), 413, /100/));
  await attempt("A CSP report with a sample of 990 kB", 3, () => isTaken(send(1, visitor(), "'\\".repeat(330_000))));
  await attempt("A CSP request of 50 MB", 3, async () =>
    refusal(await visitor().send(intake, asFile(Buffer.alloc(50 * MEGABYTE, "["))), 413, /1,000,000 bytes/),
  );
  await attempt("A CSP request nested 500,000 deep", 3, async () =>
    refusal(await visitor().send(intake, asFile("[".repeat(500_000) + "]".repeat(500_000))), 400, /./),
  );
  await attempt("2,000 reported hosts at once", 20, async () => {
    await Promise.all(Array.from({ length: 20 }, () => isTaken(send(100))));
    const { sources } = await readSetup();
    // Requests that overlap may each make room, and so drop a few more than they need to.
    assert.ok(sources.length > 400 && sources.length <= 500, `${sources.length} sources are kept`);
    return `${sources.length} are kept`;
  });
  await attempt("The 301st CSP request from an address", 30, async () => {
    const sender = visitor();
    for (let count = 0; count < 300; count++) await isTaken(send(1, sender));
    return refusal(await send(1, sender), 429, /300/);
  });
}
