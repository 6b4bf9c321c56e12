import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { request } from "@playwright/test";
import { PATIENT_LIMITS } from "@watchpost/lab/patient-limits";
import { makeFastFolder } from "../../scripts/testing/fast-folder.js";
import { lab } from "./lab.ts";
import { seedAdmin, seedSubscriber } from "./seed.ts";
import { ROOT, serve, startNode, stop, watchpost } from "./site.ts";

/** Every test comes from one address, and many scan the same samples. */
const RAISED_LIMITS = [
  "LIMIT_SCANS_PER_ADDRESS",
  "LIMIT_SCANS_PER_TARGET",
  "LIMIT_ANSWERS_PER_ADDRESS",
  "LIMIT_SIGN_INS_PER_ADDRESS",
  "LIMIT_MESSAGES_PER_ADDRESS",
  "LIMIT_MESSAGES_PER_RECIPIENT",
  "LIMIT_UPLOADS_PER_ADDRESS",
  "LIMIT_RELEASE_VISITORS_PER_ADDRESS",
];

function stopAndKeepLog(name) {
  return async (program) => {
    const { stdout, stderr } = await stop(program);
    mkdirSync(join(ROOT, "test-results"), { recursive: true });
    writeFileSync(join(ROOT, `test-results/${name}.log`), stdout + stderr);
  };
}

/** Starts the run's one site as an operator would: a server with its own MongoDB, and a worker apart from it. */
async function startSite(running) {
  const folder = await makeFastFolder();
  running.defer(() => rmSync(folder, { recursive: true }));
  process.env.SITE_FOLDER = folder;
  const save = (name, value) => writeFileSync(join(folder, `${name}.json`), JSON.stringify(value));

  const breaches = join(folder, "breaches");
  const fenced = {
    PATH: process.env.PATH,
    NODE_OPTIONS: `--import=${import.meta.resolve("@watchpost/build/testing/fence-child")}`,
    FENCE_BREACHES: breaches,
  };
  running.defer(() => {
    if (existsSync(breaches))
      throw new Error(`The site tried to reach beyond loopback:\n${readFileSync(breaches, "utf8")}`);
  });

  const labProcess = startNode([join(import.meta.dirname, "lab-process.ts")], fenced);
  const [line] = await running.adopt(labProcess, stop).says(/.*\n/);
  const { url: labUrl, settings } = JSON.parse(line);
  process.env.LAB_URL = labUrl;
  save("settings", {
    ...fenced,
    ...settings,
    ...Object.fromEntries(RAISED_LIMITS.map((name) => [name, "10000"])),
    XDG_CACHE_HOME: folder,
    DATA_DIR: join(folder, "data"),
    PORT: "0",
    SALES_EMAIL: "sales@operator.test",
    LIMIT_FREE_SEATS: "2",
    ...PATIENT_LIMITS,
  });

  // Other servers of the run must not take the listener's port.
  const server = running.adopt(await serve(await lab.readMailSettings()), stopAndKeepLog("server"));
  const worker = running.adopt(watchpost(["worker"]), stopAndKeepLog("worker"));
  await worker.says(/ready/);
  process.env.SITE_URL = server.url;
  await lab.sendWebhooksTo(`${server.url}/api/v1/stripe/webhook`);
  const seed = async (name, seeder) => save(name, await seeder(running.use(await request.newContext())));
  await Promise.all([seed("admin", seedAdmin), seed("subscriber", seedSubscriber)]);
}

export default async function setUp() {
  const running = new AsyncDisposableStack();
  try {
    await startSite(running);
  } catch (error) {
    await running.disposeAsync();
    throw error;
  }
  return () => running.disposeAsync();
}
