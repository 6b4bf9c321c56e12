import { Gauge, Registry } from "@prometheus-io/client";
import { EventStore } from "../../billing/event-store.ts";
import { workerSeenAt } from "../../platform/worker-pulse.ts";
import { Tallies } from "../../releases/canary/tallies.ts";
import { readPointers, servedVersions } from "../../releases/pointers.ts";
import type { Services } from "../../services.ts";
import { queueStates } from "../queues.ts";

type Sample = [labels: Record<string, string>, value: number | undefined];
type Family = [name: string, help: string, samples: Sample[]];

function secondsSince(then: Date | undefined): number | undefined {
  return then && (Date.now() - then.getTime()) / 1000;
}

async function workFamilies({ db }: Services): Promise<Family[]> {
  const [queues, seenAt, oldest] = await Promise.all([
    queueStates(db),
    workerSeenAt(db),
    new EventStore(db).openBefore(new Date(), 1),
  ]);
  return [
    [
      "queue_age_seconds",
      "How long the first in line has been due",
      queues.map((one) => [{ queue: one.name }, one.ageSeconds]),
    ],
    [
      "queue_waiting",
      "Work that is due and not taken, up to 10,000",
      queues.map((one) => [{ queue: one.name }, one.waiting]),
    ],
    ["worker_age_seconds", "Time since any worker was heard from", [[{}, secondsSince(seenAt) ?? Infinity]]],
    [
      "stripe_event_age_seconds",
      "Age of the oldest event that is not handled",
      [[{}, secondsSince(oldest[0]?.receivedAt) ?? 0]],
    ],
  ];
}

async function providerFamilies({ engine }: Services): Promise<Family[]> {
  const providers = (await engine.providerHealth()).filter(({ isSetUp }) => isSetUp);
  const each = (valueOf: (provider: (typeof providers)[number]) => number | undefined): Sample[] =>
    providers.map((one) => [{ provider: one.name }, valueOf(one)]);
  return [
    ["provider_up", "Whether its last reply this week was sound", each(({ last }) => last && Number(!last.problem))],
    ["provider_requests_today", "Requests in this UTC day", each(({ usedToday, dailyCap }) => dailyCap && usedToday)],
    ["provider_daily_cap", "The most requests in a day", each(({ dailyCap }) => dailyCap)],
  ];
}

async function releaseFamilies(services: Services): Promise<Family[]> {
  const served = (await readPointers(services.db)).flatMap((pointer) =>
    servedVersions(pointer).map(async (version) => {
      const [isStable, percent] = [version === pointer.version, pointer.canary?.percent ?? 0];
      return {
        labels: { part: pointer._id, version, track: isStable ? "stable" : "canary" },
        percent: isStable ? 100 - percent : percent,
        ...(await new Tallies(services).of(pointer, version)),
      };
    }),
  );
  const all = await Promise.all(served);
  return [
    ["release_percent", "The share of visitors that gets a release", all.map((one) => [one.labels, one.percent])],
    ["release_visitors", "Its visitors since the part last changed", all.map((one) => [one.labels, one.visitors])],
    [
      "release_failures",
      "Those for whom it failed",
      all.map((one) => [one.labels, one.loadFailures + one.renderFailures]),
    ],
  ];
}

/** The state of the whole deployment, read from the database. Every server gives the same. */
export async function deploymentGauges(services: Services): Promise<Registry> {
  const registry = new Registry();
  const families = await Promise.all([workFamilies, providerFamilies, releaseFamilies].map((read) => read(services)));
  for (const [name, help, samples] of families.flat()) {
    const labelNames = Object.keys(samples[0]?.[0] ?? {});
    if (samples.length === 0) continue;
    const gauge = new Gauge({ name: `watchpost_${name}`, help, labelNames, registers: [registry] });
    for (const [labels, value] of samples) if (value !== undefined) gauge.set(labels, value);
  }
  return registry;
}
