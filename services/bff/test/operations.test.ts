import { PassThrough } from "node:stream";
import { diagnose } from "../src/operations/doctor/diagnose.ts";
import { generateSecretKey } from "../src/platform/keyring.ts";
import { createLog } from "../src/platform/log.ts";
import { useDeployment } from "./support/deployment.ts";
import { PASSWORD, personAt } from "./support/person.ts";
import { openShop } from "./support/shopper.ts";
import { until } from "./support/until.ts";

const deployment = useDeployment({ reusesServers: false });
const TOKEN = "a-token-of-twenty-four-letters";
const SCAN = { kind: "website", target: "shop.test" };

function captureLog() {
  const lines = [];
  return { lines, logTo: new PassThrough().on("data", (line) => lines.push(JSON.parse(line))) };
}

describe("the log", () => {
  test("follows a request into the worker by its id, and has no path, target or password", async () => {
    const { lines, logTo } = captureLog();
    const bff = await deployment.start({ settings: { LOG_LEVEL: "debug" }, logTo });
    const person = await personAt(bff, deployment.lab).join();
    const reply = await bff.post({ kind: "email", target: "private@shop.test" }, { "x-request-id": "forged" });
    const { id } = await reply.json();
    const reqId = reply.headers.get("x-request-id");
    await bff.finish(id);
    await bff.get("/profile/phone/07700900123");
    await until(() => lines.some(({ msg }) => msg === "A scan ended"));
    expect(lines.filter((line) => line.reqId === reqId)).toMatchObject([
      { req: { method: "POST", route: "/api/v1/scans" }, res: { statusCode: 202 } },
      { msg: "A scan ended", kind: "email", state: "done" },
    ]);
    for (const secret of [id, "private@", person.email, PASSWORD, "900123", "forged", '127.0.0.1"'])
      expect(JSON.stringify(lines)).not.toContain(secret);
  });

  test("keeps an error's kind and place, and drops what it quotes or carries", async () => {
    const { lines, logTo } = captureLog();
    const { db } = (await deployment.start({ worker: false })).services;
    const insert = () => db.collection("users").insertOne({ email: "jo@shop.test" });
    const twice = await insert()
      .then(insert)
      .catch((error) => error);
    const quoting = new Error(
      'No +44 7700 900123, @cornershop or "corner shop"\n    at jo@shop.test\nvia smtp://user:hunter2@mail.test with sk_live_abc',
      { cause: twice },
    );
    createLog("info", logTo).error({ err: Object.assign(quoting, { response: "550 jo@shop.test" }) }, "It failed");
    await until(() => lines[0]);
    expect(lines[0].err).toMatchObject({
      message: "No [number], [address] or [text]\n    at [address]\nvia [url] with [key]",
      stack: expect.stringContaining("operations.test.ts"),
      cause: { type: "MongoServerError", code: 11_000 },
    });
    expect(JSON.stringify(lines)).not.toContain("jo@");
  });
});

test("metrics are closed without the token, and follow queues, scans, providers, webhooks and releases", async () => {
  expect((await (await deployment.start({ worker: false })).get("/metrics")).status).toBe(404);
  const settings = { METRICS_TOKEN: TOKEN };
  const idle = await deployment.start({ settings, worker: false });
  const scrape = async (bff) => (await bff.get("/metrics", { authorization: `Bearer ${TOKEN}` })).text();
  for (const headers of [{}, { authorization: "Bearer wrong" }])
    expect((await idle.get("/metrics", headers)).status).toBe(401);

  const id = await idle.begin("shop.test");
  await idle.services.db.collection("jobs").updateOne({}, { $set: { nextRunAt: new Date(Date.now() - 1e6) } });
  expect(await scrape(idle)).toMatch(
    /queue_age_seconds{queue="scan"} 1\d{3}\b[^]*queue_waiting{queue="scan"} 1\n[^]*worker_age_seconds \+Inf/,
  );

  const shop = await openShop(deployment, { settings });
  await shop.bff.finish(id);
  await (await shop.buyer()).buy("website.starter");
  await shop.stripe.webhooks.send({ payload: "{}" }, { secret: "whsec_wrong" });
  await deployment.catchUp();
  const text = await scrape(shop.bff);
  for (const line of [
    ...["scan", "personal scan", "mail", "stripe-event", "check", "change", "delivery", "apply-plans"].map(
      (queue) => `watchpost_queue_waiting{queue="${queue}"} 0\n`,
    ),
    /deliveries_total{.*"sent"/,
    /^watchpost_scan_seconds_count{kind="website",outcome="whole"} [1-9]/m,
    /^watchpost_provider_up{provider="RDAP"} 1$/m,
    /^watchpost_stripe_webhooks_total{outcome="stored"} [1-9]/m,
    /^watchpost_stripe_webhooks_total{outcome="refused"} 1$/m,
    /^watchpost_release_percent{part="mfe-shop",version="1.0.0",track="stable"} 100$/m,
    /^watchpost_request_seconds_count{method="GET",route="\/api\/v1\/scans\/:id",status="200"} 1$/m,
  ])
    expect(text).toMatch(line);
  expect(text).not.toMatch(new RegExp(`shop\\.test|${id}`));
});

test("a full queue gets a 503 that says when to come back, stores and counts nothing, and clears", async () => {
  const bff = await deployment.start({
    worker: false,
    settings: { LIMIT_QUEUED_SCANS: "2", LIMIT_SCANS_PER_ADDRESS: "3" },
  });
  const ids = [await bff.begin("shop.test"), await bff.begin("shop.test")];
  const refused = await bff.post(SCAN);
  expect(refused.status).toBe(503);
  expect(refused.headers.get("retry-after")).toBe("5");
  expect((await refused.json()).code).toBe("overloaded");
  expect(await bff.services.db.collection("scans").countDocuments()).toBe(2);
  await deployment.start();
  await Promise.all(ids.map(bff.finish));
  expect((await bff.post(SCAN)).status).toBe(202);
});

test("anonymous scans are shed before an account's, and the wait that is advised is the queue's own", async () => {
  const bff = await deployment.start({ worker: false, settings: { LIMIT_QUEUED_SCANS: "1" } });
  const member = await personAt(bff, deployment.lab).join();
  await bff.begin("shop.test");
  await bff.services.db.collection("jobs").updateOne({ name: "scan" }, { $set: { nextRunAt: new Date(0) } });

  const refused = await bff.post(SCAN);
  expect(refused.headers.get("retry-after")).toBe("120");
  expect((await refused.json()).detail).toBe("We are too busy just now. Try again in 120 seconds.");
  expect((await member.post("/scans", SCAN)).status).toBe(202);
  expect(await member.post("/scans", SCAN)).toMatchObject({ status: 503, code: "overloaded" });
});

test("while queries wait for a connection, the API sheds load and pages are still served", async () => {
  deployment.database += "&maxPoolSize=2";
  const bff = await deployment.start({ worker: false, settings: { LIMIT_WAITING_QUERIES: "3" } });
  const { db, own } = bff.services;
  const statuses = async () => ({
    api: (await bff.get("/api/v1/scans/none")).status,
    page: (await bff.get("/shop/1")).status,
  });
  // Writes to a document wait for as long as a transaction holds it.
  const write = (one, options) => one.collection("leases").updateOne({ _id: "held" }, { $inc: { writes: 1 } }, options);
  await write(db, { upsert: true });
  const session = db.client.startSession();
  session.startTransaction();
  await write(db, { session });
  const held = Array.from({ length: 5 }, () => write(own.db));
  await until(() => own.databaseWatch.waiting >= 3);
  expect(await statuses()).toEqual({ api: 503, page: 200 });
  await Promise.all([session.endSession(), ...held]);
  expect(await statuses()).toEqual({ api: 404, page: 200 });
});

test("a server that is stopping says that it is not ready, and finishes the request in hand", async () => {
  const shop = await openShop(deployment, { worker: false, settings: { DRAIN_SECONDS: "1" } });
  const buyer = await shop.buyer();
  const asked = Promise.withResolvers();
  const released = Promise.withResolvers();
  shop.stripe.interfere = () => (asked.resolve(), released.promise);
  const ordering = buyer.order("website.starter");
  await asked.promise;
  const stopping = shop.bff.stop();
  expect((await shop.bff.get("/readyz")).status).toBe(503);
  expect((await shop.bff.get("/api/v1/plans")).status).toBe(200);
  await until(() =>
    shop.bff.get("/healthz").then(
      () => false,
      () => true,
    ),
  );
  released.resolve();
  expect((await ordering).status).toBe(201);
  await stopping;
});

describe("the doctor", () => {
  const SOUND = {
    PUBLIC_URL: "https://watchpost.test",
    STAFF_URL: "https://staff.watchpost.test",
    TRUSTED_PROXIES: "127.0.0.1",
    COMPANY_NAME: "A Lab",
    SUPPORT_EMAIL: "help@watchpost.test",
    METRICS_TOKEN: TOKEN,
    SECRET_KEYS: generateSecretKey("1"),
    WORDFENCE_API_KEY: "lab-key",
    // Whether the sandbox can start depends on the machine and the user.
    BROWSER_SANDBOX: "off",
  };
  const listGapsAndFaults = async (services) =>
    (await diagnose(services, { probes: true })).flatMap(({ state, name }) =>
      // Bundled data grows old by the calendar alone, and has a test of its own.
      state === "ok" || name.startsWith("Bundled data") ? [] : `${state} ${name}`,
    );
  const USUAL = ["gap Deployment", "gap Database", "gap Staff", "gap Backups", "gap Mail reports", "gap Browser"];
  const beyondUsual = async (services) => (await listGapsAndFaults(services)).filter((one) => !USUAL.includes(one));

  test("names each setting that is left out or wrong, and nothing else", async () => {
    const { services } = await deployment.start({ settings: SOUND });
    await until(() => services.db.collection("deployment").findOne({ _id: "worker" }));
    expect(await listGapsAndFaults(services)).toEqual(USUAL);
    const found = await diagnose(services, { probes: true });
    expect(JSON.stringify(found.find(({ name }) => name === "Browser"))).toMatch(
      /Chromium \S+ runs with its sandbox off/,
    );
    const made = [
      [{ PUBLIC_URL: "http://watchpost.test" }, "gap Public address"],
      [{ STAFF_URL: "" }, "gap Staff's address"],
      [{ TRUSTED_PROXIES: "" }, "gap Proxies"],
      [{ COMPANY_NAME: "" }, "gap Operator"],
      [{ METRICS_TOKEN: "" }, "gap Metrics"],
      [{ SECRET_KEYS: "" }, "gap Copy of the keys"],
      [{ SMTP_URL: "" }, "gap Mail"],
      [{ SMTP_URL: "smtp://127.0.0.1:1" }, "fault Mail"],
      [{ STRIPE_SECRET_KEY: "" }, "gap Payments"],
      [{ STRIPE_SECRET_KEY: "sk_test_wrong" }, "fault Payments"],
      [{ STRIPE_WEBHOOK_SECRET: "" }, "gap Stripe's events"],
      [{ SCAN_DNS_SERVERS: "127.0.0.1:1", LIMIT_REQUEST_MS: "400" }, "fault DNS"],
      [{ SCAN_DNSBL_ZONES: "" }, "gap DNS blocklists"],
      [{ WEB_RISK_API_KEY: "" }, "gap Google Web Risk"],
      [{ WORDFENCE_API_KEY: "" }, "gap The WordPress advisory feed"],
      [{ HIBP_API_KEY: "" }, "gap Have I Been Pwned"],
      [{ TWILIO_VERIFY_SERVICE_SID: "" }, "gap Twilio Verify"],
      [{ GITHUB_API_URL: "off" }, "gap GitHub"],
    ];
    for (const [settings, named] of made)
      expect(await beyondUsual(await deployment.open({ ...SOUND, ...settings }))).toEqual([named]);
  });

  test("names a missing worker, key or migration, a late queue and a provider that fails", async () => {
    const bff = await deployment.start({
      worker: false,
      settings: { ...SOUND, WEB_RISK_API_KEY: "wrong", STAFF_URL: "" },
    });
    const { db, engine } = bff.services;
    await bff.begin("shop.test");
    await db.collection("jobs").updateOne({}, { $set: { nextRunAt: new Date(0) } });
    await personAt(bff, deployment.lab).signUp();
    await engine.scan({ kind: "website", target: "https://shop.test/" });
    const services = await deployment.open(SOUND);
    const lost = await deployment.open({ ...SOUND, SECRET_KEYS: generateSecretKey("2") });
    const last = await db.collection("migrations").findOneAndDelete({}, { sort: { _id: -1 } });
    const withKey = await beyondUsual(services);
    const withoutKey = await beyondUsual(lost);
    await db.collection("migrations").insertOne(last);
    expect(withKey).toEqual(["gap Migrations", "fault Worker", "fault Queues", "fault Google Web Risk"]);
    expect(withoutKey).toEqual(["gap Migrations", "fault Keys", "fault Worker", "fault Queues"]);
  });
});
