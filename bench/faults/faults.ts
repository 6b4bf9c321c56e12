import { setTimeout as sleep } from "node:timers/promises";
import { callApi } from "@watchpost/contracts/api/client";
import { createScan } from "@watchpost/contracts/api/operations/scans";
import { msTakenBy } from "../support/figures.ts";
import { need } from "../support/until.ts";
import type { DeepScans } from "./deep-scans.ts";
import { killBrowser } from "./kill-browser.ts";
import { overload } from "./overload.ts";
import type { StripeEvents } from "./stripe-events.ts";
import type { Visitors } from "./visitors.ts";
import type { World } from "./world.ts";

const OUTAGE_MS = 20_000;

export interface Stage {
  world: World;
  visitors: Visitors;
  events: StripeEvents;
  deepScans: DeepScans;
}

/** Each proves that it struck where it meant to, puts things back, and says what it saw. */
type Fault = (stage: Stage) => Promise<string>;

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}

/** A worker has eight places, so of twelve scans that hang, each holds some. */
const killWorker: Fault = async ({ world, visitors }) => {
  const held = Promise.withResolvers<object>();
  const body = { kind: "website" as const, target: "slow.test" };
  world.lab.add({ domain: body.target, pages: { "/": () => held.promise } });
  const started = await Promise.all(Array.from({ length: 12 }, () => callApi(createScan, { body }, world.caller())));
  for (const { id } of started) visitors.expect(id);
  const count = (filter: object): Promise<number> =>
    world.db.collection("scans").countDocuments({ "subject.target": "https://slow.test/", ...filter });
  await need("the scans to start", async () => (await count({ state: "queued" })) === 0);
  await world.stop("worker-1", "SIGKILL");
  held.resolve({});
  const ms = await msTakenBy(() => need("the scans", async () => (await count({ state: "done" })) === started.length));
  await world.start("worker-1");
  return `the other finished its ${await count({ attempts: 2 })} scans within ${seconds(ms)}`;
};

/** MongoDB holds back the write that would queue the event, so the BFF dies with it stored and unanswered. */
const killBff: Fault = async ({ world, events }) => {
  const failPoint = (mode: string, data?: object): Promise<unknown> =>
    world.db.admin().command({ configureFailPoint: "failCommand", mode, ...(data && { data }) });
  events.isPaused = true;
  const held = await need("a payment", async () => {
    const taken = world.lab.stripe.webhooks.takeHeld();
    return taken.length > 0 && taken;
  });
  const event = held.find(({ type }) => type === "invoice.paid") ?? held[0];
  if (!event) throw new Error("No event was held");
  const only = { failCommands: ["insert"], namespace: "watchpost.jobs", appName: "bff-1" };
  await failPoint("alwaysOn", { ...only, blockConnection: true, blockTimeMS: 3000, closeConnection: true });
  const reply = events.sendTo(world.urls["bff-1"], event).catch(() => "no reply");
  await need(
    "the event",
    () => world.db.collection<{ _id: string }>("stripeEvents").findOne({ _id: event.id }),
    3000,
    20,
  );
  await world.stop("bff-1", "SIGKILL");
  await failPoint("off");
  if ((await reply) !== "no reply") throw new Error("The webhook was answered before the BFF died");
  events.isPaused = false;
  await Promise.all([...held.map((one) => events.deliver(one)), world.start("bff-1")]);
  return `${event.type} was stored, and neither queued nor answered`;
};

const killPrimary: Fault = async ({ world, visitors }) => {
  const port = Number(String((await world.db.command({ hello: 1 })).primary).split(":")[1]);
  await world.replicaSet.killMember(port);
  await sleep(500);
  const before = visitors.accepted.length;
  const ms = await msTakenBy(() => need("a new primary", async () => visitors.accepted.length > before));
  await world.replicaSet.startMember(port);
  return `scans were accepted again after ${seconds(ms + 500)}`;
};

function outage(stop: (world: World) => unknown, start: (world: World) => unknown): Fault {
  return async ({ world }) => {
    await stop(world);
    await sleep(OUTAGE_MS);
    await start(world);
    return `for ${seconds(OUTAGE_MS)}`;
  };
}

const restart: Fault = async ({ world }) => {
  const names = ["bff-2", "worker-2"] as const;
  const ms = await msTakenBy(() => Promise.all(names.map((name) => world.stop(name, "SIGTERM"))));
  await Promise.all(names.map(world.start));
  return `both had drained within ${seconds(ms)}`;
};

export const FAULTS: Record<string, Fault> = {
  "A worker is killed in mid-scan": killWorker,
  "A BFF is killed in mid-webhook": killBff,
  "The browser is killed in mid-page": killBrowser,
  "The primary is killed": killPrimary,
  "Stripe stops": outage(
    ({ stripe }) => stripe.stop(),
    ({ stripe }) => stripe.start(),
  ),
  "Mail stops": outage(
    ({ mail }) => mail.stop(),
    ({ mail }) => mail.start(),
  ),
  "DNS stops": outage(
    ({ lab }) => (lab.zone.isDown = true),
    ({ lab }) => (lab.zone.isDown = false),
  ),
  "A BFF and a worker get SIGTERM": restart,
  "Too many scans are asked for": overload,
};
