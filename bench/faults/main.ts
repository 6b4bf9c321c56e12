// Breaks one part after another under steady load, then counts what was accepted beside what was completed.
import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { verdict } from "../support/figures.ts";
import { shopAt } from "../support/shops.ts";
import { until } from "../support/until.ts";
import { Buyers } from "./buyers.ts";
import { ClientReports } from "./client-reports.ts";
import { CspReports } from "./csp-reports.ts";
import { awaitFirstReport, newCustomer, newPartner, type Customer } from "./customers.ts";
import { DeepScans } from "./deep-scans.ts";
import { FAULTS } from "./faults.ts";
import { keepUp, type Load } from "./load.ts";
import { checkLogs } from "./logs.ts";
import { MailReports } from "./mail-reports.ts";
import { Outages } from "./outages.ts";
import { StripeEvents } from "./stripe-events.ts";
import { Visitors } from "./visitors.ts";
import { Watchers } from "./watchers.ts";
import { openWorld, type World } from "./world.ts";

const WATCHERS = 22;
const OUTAGES = 16;
const BUYERS = 38;
const CALM_MS = 8000;
/** Longer than the three minutes for which a dead worker keeps a full scan. */
const SETTLE_MS = 300_000;
const WHOLE_RUN_MS = 1_200_000;

/** The loads that need customers. Each has shops of its own, so that one's alerts are not taken for another's. */
async function prepare(world: World, events: StripeEvents): Promise<Load[]> {
  const customers: Customer[] = [];
  for (let number = 0; number < WATCHERS + OUTAGES + BUYERS; number++)
    customers.push(await newCustomer(world, shopAt(1000 + number).replace(".test", "")));
  const buyers = new Buyers(world, customers, await newPartner(world));
  await Promise.all(Array.from({ length: WATCHERS + OUTAGES }, buyers.step));
  await events.step();
  const shopkeepers = await Promise.all(buyers.paid.map((customer) => awaitFirstReport(world, customer)));

  const watchers = new Watchers(world);
  const outages = new Outages(world);
  const clientReports = new ClientReports(world);
  for (const shopkeeper of shopkeepers.slice(OUTAGES)) await watchers.add(shopkeeper);
  for (const shopkeeper of shopkeepers.slice(0, OUTAGES)) {
    await outages.add(shopkeeper);
    await clientReports.add(shopkeeper);
  }
  const [first] = shopkeepers;
  if (!first) throw new Error("Nobody has paid");
  const intake = [await new CspReports(world, first).start(), await new MailReports(world, first).start()];
  return [buyers, watchers, outages, clientReports, ...intake];
}

async function run(world: World): Promise<void> {
  const visitors = new Visitors(world);
  const events = new StripeEvents(world);
  const deepScans = new DeepScans(world, await newCustomer(world, "scanner"));
  const loads: Load[] = [visitors, deepScans, events, ...(await prepare(world, events))];
  const stopping = new AbortController();
  const running = Promise.all(loads.map((load) => keepUp(load, stopping.signal)));
  for (const [name, fault] of Object.entries(FAULTS)) {
    await sleep(CALM_MS);
    verdict(name, await fault({ world, visitors, events, deepScans }), true);
  }
  stopping.abort();
  await running;

  const isSettled = async (): Promise<boolean> =>
    (await Promise.all(loads.map((one) => one.isSettled()))).every(Boolean);
  await until(isSettled, SETTLE_MS, 2000);
  // Whatever is doubled gets the time to show.
  await sleep(CALM_MS);
  console.log();
  for (const load of loads) await load.count();
  checkLogs(world);
}

setTimeout(() => {
  console.error("The run took too long.");
  process.exit(1);
}, WHOLE_RUN_MS).unref();
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

const stack = new AsyncDisposableStack();
try {
  const world = await openWorld(stack);
  const [logFile] = process.argv.slice(2);
  if (logFile) stack.defer(() => writeFile(logFile, world.log.join("\n")));
  await run(world);
} catch (error) {
  console.error(error);
  process.exitCode = 1;
} finally {
  await stack.disposeAsync();
}
// After a failure, the load would go on trying.
process.exit();
