import { callApi } from "@watchpost/contracts/api/client";
import { createScan } from "@watchpost/contracts/api/operations/scans";
import * as z from "zod";
import { msTakenBy, percentile } from "../support/figures.ts";
import { shopAt } from "../support/shops.ts";
import { need } from "../support/until.ts";
import { scanAsVisitor } from "../support/visit.ts";
import { newCustomer } from "./customers.ts";
import type { Visitors } from "./visitors.ts";
import type { World } from "./world.ts";

const REQUESTS = 1000;
const AT_ONCE = 20;

/** Asks for scans far faster than they can be done. Each request must be accepted, or told when to come back. */
export async function overload({ world, visitors }: { world: World; visitors: Visitors }): Promise<string> {
  const refusedMs: number[] = [];
  const ask = async (): Promise<void> => {
    const start = performance.now();
    const reply = await fetch(`${world.caller().origin}/api/v1/scans`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ kind: "website", target: shopAt(1) }),
    });
    const body: unknown = await reply.json();
    if (reply.status === 202) visitors.expect(z.object({ id: z.string() }).parse(body).id);
    else if (reply.status === 503 && reply.headers.has("retry-after")) refusedMs.push(performance.now() - start);
    else throw new Error(`Overload was answered with ${reply.status} ${JSON.stringify(body)}`);
  };
  const { cookie } = await newCustomer(world, "member");
  // It throws if it is refused, as it must not be while only strangers' scans fill the queue.
  const askAsMember = async (): Promise<void> => {
    const body = { kind: "website" as const, target: shopAt(3) };
    visitors.expect((await callApi(createScan, { body }, world.caller(cookie))).id);
  };
  let left = REQUESTS;
  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      while (left-- > 0) await (left === REQUESTS / 2 ? askAsMember() : ask());
    }),
  );
  if (refusedMs.length === 0) throw new Error("Nothing was refused, so this was no overload");
  const recoveryMs = await msTakenBy(() => need("a scan", () => scanAsVisitor(world.caller().origin, shopAt(2))));
  const [median, slow] = [0.5, 0.95].map((share) => Math.round(percentile(refusedMs, share)));
  return `${refusedMs.length} of ${REQUESTS} got 503 with retry-after (median ${median} ms, 95th percentile ${slow} ms), and an account's scan was taken among them; a new scan was done ${(recoveryMs / 1000).toFixed(1)} s after`;
}
