import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import tls from "node:tls";
import { startLab } from "@watchpost/lab/lab";
import { PATIENT_LIMITS } from "@watchpost/lab/patient-limits";
import { MongoClient } from "mongodb";
import { MIGRATIONS } from "../../src/migrations/all-migrations.ts";
import { generateSecretKey, Keyring, secretKeysSchema } from "../../src/platform/keyring.ts";
import { migrate } from "../../src/platform/migrate.ts";
import { readSettings } from "../../src/platform/settings/settings.ts";
import { startServer } from "../../src/server.ts";
import { openServices } from "../../src/services.ts";
import { startWorker } from "../../src/worker.ts";
import { apiAt } from "./api.ts";
import { writeBuild } from "./builds.ts";
import { catchUp } from "./catch-up.ts";
import { keepChores } from "./chores.ts";
import { noteCollectionScans, takeCollectionScans } from "./collection-scans.ts";
import { freshDatabase } from "./fresh-database.ts";

/** Making its collections and indexes costs more than most files' tests, so a process makes one, and empties it. */
const DATABASE = freshDatabase();
/** A server fills these as it starts. */
const RELEASES = /^(?:composition|releases|releaseFiles)$/;

// agenda never clears the timer that watches each job, which would keep the process alive.
const { setTimeout } = globalThis;
globalThis.setTimeout = Object.assign((...args) => setTimeout(...args).unref(), setTimeout);

async function empty(db, { keepsReleases }) {
  const names = (await db.listCollections({}, { nameOnly: true }).toArray()).map(({ name }) => name);
  const used = names.filter(
    (name) => !/^(?:migrations$|system\.)/.test(name) && !(keepsReleases && RELEASES.test(name)),
  );
  const deletions = used.map((name) => ({ name: "deleteMany", namespace: `${db.databaseName}.${name}`, filter: {} }));
  if (deletions.length > 0) await db.client.bulkWrite(deletions);
}

/**
 * Real servers and workers on a database that is empty for each test, with one lab for the file. A server lasts for the
 * file, unless `reusesServers` is false: that is for tests of what a process holds in memory, such as releases and metrics.
 * A worker runs only those of its `chores` that the file names.
 */
export function useDeployment({ reusesServers = true, chores = [] } = {}) {
  const client = new MongoClient(DATABASE, { ignoreUndefined: true });
  const db = client.db();
  const otherDatabases = [];
  const workers = new Set();
  /** Servers under their settings. A test takes one out, and it is put back afterwards if it is still running. */
  const idle = new Map();
  let forTest;

  const openWith = async (stack, settings, { logTo, builds = [] }) => {
    const environment = {
      ...deployment.lab.settings,
      ...PATIENT_LIMITS,
      PORT: "0",
      LOG_LEVEL: "silent",
      // Each day that a test passes would otherwise open every site in Chromium.
      MONITOR_DEEP_CONCURRENCY: "0",
      DATA_DIR: deployment.folder,
      ...settings,
    };
    const opened = await openServices(readSettings(environment), deployment.database, {
      logTo,
      builds: { bundled: builds },
    });
    stack.defer(opened.close);
    // What a test itself asks of the database is not held to the product's indexes.
    return Object.create(opened, { db: { value: client.db(opened.db.databaseName) }, own: { value: opened } });
  };

  const takeServer = async (settings, options) => {
    const isUsual = !options.logTo && options.builds === deployment.builds && deployment.database === DATABASE;
    const key = reusesServers && isUsual ? JSON.stringify(settings) : undefined;
    const known = idle.get(key);
    idle.delete(key);
    const server = known ?? { stack: new AsyncDisposableStack() };
    forTest.defer(async () => {
      if (key && server.url && !server.stack.disposed && !idle.has(key)) idle.set(key, server);
      else await server.stack.disposeAsync();
    });
    if (known) {
      await known.services.site.noteListening(new URL(known.url).port);
      await known.services.stripeKeys.refresh();
      return known;
    }
    server.services = await openWith(server.stack, settings, options);
    server.url = server.stack.adopt(await startServer(server.services.own), (one) => one.stop()).url;
    return server;
  };

  const deployment = {
    build: (name, options) => writeBuild(deployment.folder, name, options),

    /** A database that nothing has touched, with its address. */
    emptyDatabase() {
      const uri = freshDatabase();
      otherDatabases.push(client.db(new URL(uri).pathname.slice(1)));
      return Object.assign(otherDatabases.at(-1), { uri });
    },

    /** Has the workers do all that is due, and all that this leads to, without waiting for their polls. */
    catchUp: () => catchUp(client.db(new URL(deployment.database).pathname.slice(1)), workers),

    /** The services alone, as a command has them. */
    open: (settings = {}, options = {}) => openWith(forTest, settings, options),

    async start({ settings = {}, worker = true, builds = deployment.builds, logTo } = {}) {
      const { stack, services, url } = await takeServer(settings, { builds, logTo });
      const working = forTest.use(new AsyncDisposableStack());
      if (worker) {
        const started = await startWorker({ ...services.own, features: keepChores(services.features, chores) });
        workers.add(started);
        working.defer(() => workers.delete(started) && started.stop());
      }
      const stopWorker = () => working.disposeAsync();
      return { ...apiAt(url), services, stopWorker, stop: () => stopWorker().then(() => stack.disposeAsync()) };
    },
  };

  beforeAll(async () => {
    // A migration may read a whole collection, so this comes first.
    await migrate(db, MIGRATIONS, new Keyring(secretKeysSchema.parse(generateSecretKey("1"))));
    await noteCollectionScans(db);
    deployment.lab = await startLab();
    deployment.lab.add({ domain: "shop.test" }, { domain: "other.test" });
    tls.setDefaultCACertificates([deployment.lab.authority.pem]);
    deployment.folder = await mkdtemp(join(tmpdir(), "bff-"));
    deployment.builds = await Promise.all(["shell", "mfe-shop"].map((name) => deployment.build(name)));
  });
  beforeEach(async () => {
    deployment.database = DATABASE;
    forTest = new AsyncDisposableStack();
    await empty(db, { keepsReleases: idle.size > 0 });
  });
  afterEach(async () => {
    await forTest.disposeAsync();
    jest.restoreAllMocks();
    const scans = await takeCollectionScans(db);
    if (scans.length > 0) throw new Error(`These read a whole collection:\n${scans.join("\n")}`);
  });
  afterAll(async () => {
    await Promise.all([...idle.values()].map(({ stack }) => stack.disposeAsync()));
    await Promise.all(otherDatabases.map((other) => other.dropDatabase()));
    await Promise.all([client.close(), deployment.lab.close(), rm(deployment.folder, { recursive: true })]);
  });
  return deployment;
}
