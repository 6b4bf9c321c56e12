import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generateSecretKey } from "@watchpost/bff/platform/keyring";
import { startLab, type Lab } from "@watchpost/lab/lab";
import { freePort } from "@watchpost/lab/listen";
import { RECEIVERS } from "@watchpost/lab/mail/report-mailer";
import { MongoClient, type Db } from "mongodb";
import { callerAt, type Caller } from "../support/account.ts";
import { startProgram, WATCHPOST, type Program } from "../support/program.ts";
import { UNTHROTTLED } from "../support/site.ts";
import { relayTo, type Relay } from "./relay.ts";
import { ReplicaSet } from "./replica-set.ts";

export const QUEUED_SCANS = 40;
const NAMES = ["bff-1", "bff-2", "worker-1", "worker-2"] as const;
export type ProcessName = (typeof NAMES)[number];

/** Two BFFs and two workers on a replica set, with the lab around them. */
export interface World {
  lab: Lab;
  db: Db;
  replicaSet: ReplicaSet;
  stripe: Relay;
  mail: Relay;
  env: NodeJS.ProcessEnv;
  urls: Record<"bff-1" | "bff-2", string>;
  /** Where each BFF takes mailed reports. */
  reportPorts: Record<"bff-1" | "bff-2", number>;
  /** Everything that the four processes have printed. */
  log: string[];
  /** What is secret or personal, and so may not be in the log. */
  secrets: Set<string>;
  /** The BFFs take turns, whether or not they are up. */
  caller: (cookie?: string) => Caller;
  findPid: (name: ProcessName) => number | undefined;
  start: (name: ProcessName) => Promise<void>;
  stop: (name: ProcessName, signal: NodeJS.Signals) => Promise<void>;
}

export async function openWorld(stack: AsyncDisposableStack): Promise<World> {
  const folder = stack.adopt(await mkdtemp(join(tmpdir(), "watchpost-faults-")), (one) => rm(one, { recursive: true }));
  const replicaSet = stack.adopt(new ReplicaSet(folder), (one) => one.stop());
  await replicaSet.start();
  const client = stack.adopt(new MongoClient(replicaSet.uri), (one) => one.close());
  await client.db().command({ ping: 1 });

  const lab = stack.adopt(await startLab({ delayMs: 50 }), (one) => one.close());
  const stripe = stack.adopt(await relayTo(lab.stripe.port), (one) => one.stop());
  const mail = stack.adopt(await relayTo(lab.postOffice.port), (one) => one.stop());
  const env = {
    ...lab.settings,
    ...UNTHROTTLED,
    PATH: process.env.PATH,
    DATA_DIR: folder,
    MONGODB_URI: replicaSet.uri,
    SECRET_KEYS: generateSecretKey("1"),
    STRIPE_API_URL: `http://127.0.0.1:${stripe.port}`,
    SMTP_URL: `smtp://127.0.0.1:${mail.port}`,
    LOG_LEVEL: "debug",
    LIMIT_QUEUED_SCANS: String(QUEUED_SCANS),
    LIMIT_MESSAGES_PER_ADDRESS: "1000",
    LIMIT_SIGN_INS_PER_ADDRESS: "1000",
    LIMIT_DEEP_SCANS_PER_ACCOUNT: "1000",
    LIMIT_DEEP_SCANS_PER_SITE: "1000",
    CHROMIUM_PATH: process.env.CHROMIUM_PATH,
    MAIL_REPORTS_ADDRESS: "reports@in.test",
    MAIL_REPORTS_RECEIVERS: RECEIVERS.join(),
  };
  const urls = { "bff-1": `http://127.0.0.1:${await freePort()}`, "bff-2": `http://127.0.0.1:${await freePort()}` };
  const reportPorts = { "bff-1": await freePort(), "bff-2": await freePort() };
  const running = new Map<ProcessName, Program>();
  stack.defer(async () => {
    await Promise.all(running.values().map((one) => one.stop("SIGKILL")));
  });
  const secrets = Object.entries(env).flatMap(([name, value = ""]) => (/KEY|SECRET|TOKEN/.test(name) ? value : []));
  let turn = 0;

  const world: World = {
    lab,
    db: client.db(),
    replicaSet,
    stripe,
    mail,
    env,
    urls,
    reportPorts,
    log: [],
    secrets: new Set(secrets.map((secret) => secret.replace(/^1:/, ""))),
    caller: (cookie) => callerAt(urls[turn++ % 2 ? "bff-1" : "bff-2"], cookie),
    findPid: (name) => running.get(name)?.pid,
    async start(name) {
      const isBff = name === "bff-1" || name === "bff-2";
      const own = {
        MONGODB_URI: `${replicaSet.uri}&appName=${name}`,
        PORT: isBff ? new URL(urls[name]).port : "0",
        MAIL_REPORTS_SMTP_PORT: String(reportPorts[isBff ? name : "bff-1"]),
      };
      const args = [WATCHPOST, ...(isBff ? ["serve", "--no-worker"] : ["worker"])];
      const onLine = (line: string): number => world.log.push(line);
      running.set(name, await startProgram(args, { env: { ...env, ...own }, ready: / is ready/, onLine }));
    },
    stop: async (name, signal) => running.get(name)?.stop(signal),
  };
  await Promise.all(NAMES.map(world.start));
  return world;
}
