import { heldPage } from "@watchpost/lab/held-page";
import { outlastCopies } from "../src/scans/public-reports.ts";
import { ScanStore } from "../src/scans/scan-store.ts";
import { eventsIn } from "./support/api.ts";
import { useDeployment } from "./support/deployment.ts";

const deployment = useDeployment();
const scansIn = (bff) => bff.services.db.collection("scans");

test("a scan is accepted, streams its progress, and ends in a report that says when it expires", async () => {
  const bff = await deployment.start();
  const reply = await bff.post({ kind: "auto", target: "Shop.test" });
  const { id } = await reply.json();
  expect(reply.status).toBe(202);
  expect(reply.headers.get("location")).toEqual(`/api/v1/scans/${id}`);

  const events = await bff.events(id);
  expect(events.map((event) => event.id)).toEqual(events.map((_, at) => at + 1));
  expect(events[0].type).toBe("started");
  expect(events.at(-1).type).toBe("done");
  expect(events.filter(({ type }) => type === "stage-finished")).toHaveLength(events[0].stages.length);

  const scan = await bff.read(id);
  expect(scan).toMatchObject({ state: "done", target: "https://shop.test/", report: { grade: "A+" } });
  expect(Date.parse(scan.expiresAt) - Date.parse(scan.createdAt)).toBe(24 * 3_600_000);
  expect(scan).not.toHaveProperty("visitor");
});

test("a stream that its server's stop cuts off resumes on another, with nothing lost or repeated", async () => {
  const held = heldPage();
  deployment.lab.add({ domain: "held.test", pages: held.pages });
  const first = await deployment.start({ worker: false });
  const second = await deployment.start();
  const id = await first.begin("held.test");

  let text = "";
  for await (const chunk of (await first.get(`/api/v1/scans/${id}/events`)).body) {
    text += Buffer.from(chunk).toString();
    if (text.includes("stage-finished")) await first.stop();
  }
  const before = eventsIn(text);
  expect((await second.read(id)).state).toBe("running");

  held.release();
  const after = await second.events(id, { "last-event-id": String(before.at(-1).id) });
  expect([...before, ...after]).toEqual(await second.events(id));
  expect((await second.get(`/api/v1/scans/${id}/events`, { "last-event-id": String(after.at(-1).id) })).status).toBe(
    204,
  );
});

test("a scan waits for a worker, and its report outlives a restart", async () => {
  const alone = await deployment.start({ worker: false });
  const id = await alone.begin("shop.test");
  expect(await alone.read(id)).toMatchObject({ state: "queued", report: null });
  await alone.stop();

  const working = await deployment.start();
  const done = await working.finish(id);
  await working.stop();
  expect(done.state).toBe("done");
  expect(await (await deployment.start()).read(id)).toEqual(done);
});

test.each([
  ["two words", 422, "invalid-target"],
  ["nowhere.test", 422, "unregistered-target"],
  ["127.0.0.2", 422, "private-target"],
  ["shop.test:22", 422, "port-not-allowed"],
  ["jo@nowhere.test", 422, "unregistered-target"],
  [`shop.test/${"a".repeat(3000)}`, 422, "target-too-long"],
  ["outage.test", 503, "resolver-failed"],
])("%# is refused with its cause, and nothing is stored", async (target, status, code) => {
  deployment.lab.add({ domain: "outage.test", dns: { "@ A": "SERVFAIL" } });
  const bff = await deployment.start({ worker: false });
  const reply = await bff.post({ kind: "auto", target });
  expect(reply.status).toEqual(status);
  expect(reply.headers.get("content-type")).toBe("application/problem+json; charset=utf-8");
  expect(await reply.json()).toMatchObject({ status, code, detail: expect.any(String) });
  expect(await scansIn(bff).countDocuments()).toBe(0);
});

test("a name that turns private while it waits fails with that cause", async () => {
  deployment.lab.add({ domain: "turncoat.test" });
  const bff = await deployment.start({ worker: false });
  const id = await bff.begin("turncoat.test");
  await scansIn(bff).updateOne({ _id: id }, { $inc: { "admission.at": -60_000 } });
  deployment.lab.zone.set("turncoat.test", "A", ["127.0.0.2"]);
  expect(await (await deployment.start()).finish(id)).toMatchObject({
    state: "failed",
    error: { code: "private-target" },
  });
});

test("a scan that has crashed three workers is failed, and a late one cannot overwrite that", async () => {
  const bff = await deployment.start({ worker: false });
  const store = new ScanStore(bff.services.db, bff.services.settings.limits);
  const id = await bff.begin("shop.test");
  const crashed = await store.begin(id);
  await store.begin(id);
  await store.begin(id);

  const failed = await (await deployment.start()).finish(id);
  expect(failed).toMatchObject({ state: "failed", error: { code: "scan-failed" } });
  await store.end(crashed, [], { state: "failed", error: { code: "late", message: "" } });
  expect(await bff.read(id)).toEqual(failed);
});

test("a report is gone once it expires, and a lapsed finding before that", async () => {
  deployment.lab.add({ domain: "listed.test", webRisk: { threatTypes: ["MALWARE"] } });
  const bff = await deployment.start();
  const { id, report } = await bff.finish(await bff.begin("listed.test"));
  expect(report.grade).toBe("F");

  await scansIn(bff).updateOne(
    { _id: id, "report.checks.id": "malware" },
    { $set: { "report.checks.$.showUntil": new Date(0).toISOString() } },
  );
  await outlastCopies();
  expect((await bff.read(id)).report.grade).toBeNull();
  await scansIn(bff).updateOne({ _id: id }, { $set: { expiresAt: new Date() } });
  await outlastCopies();
  expect(await bff.read(id)).toMatchObject({ status: 404, code: "scan-not-found" });
  expect(await scansIn(bff).indexes()).toContainEqual(
    expect.objectContaining({ key: { expiresAt: 1 }, expireAfterSeconds: 0 }),
  );
});

test("a visitor sees their own last five reports, and a forged cookie sees none", async () => {
  const bff = await deployment.start();
  const first = await bff.post({ kind: "website", target: "other.test" });
  expect(first.headers.get("set-cookie")).toMatch(/^wp_visitor=.*HttpOnly; SameSite=Lax/);
  const [cookie] = first.headers.get("set-cookie").split(";");
  deployment.lab.add({ domain: "paged.test", pages: { "*": {} } });
  for (const page of [1, 2, 3, 4, 5]) await bff.finish(await bff.begin(`paged.test/${page}`, { cookie }));

  const listed = async (headers) =>
    (await (await bff.get("/api/v1/scans", headers)).json()).scans.map(
      ({ target, grade }) => `${target.at(-1)} ${grade}`,
    );
  expect(await listed({ cookie })).toEqual(["5 A+", "4 A+", "3 A+", "2 A+", "1 A+"]);
  expect(await listed({ cookie: cookie.replace(/\.[^.]*$/, ".forged") })).toEqual([]);
  expect(await listed()).toEqual([]);
});

test("the demo scans only its sample sites", async () => {
  const bff = await deployment.start({ settings: { DEMO_TARGETS: "shop.test" }, worker: false });
  expect((await bff.post({ kind: "website", target: "www.shop.test" })).status).toBe(202);
  expect((await (await bff.post({ kind: "website", target: "other.test" })).json()).detail).toMatch(
    /^The demo scans only its sample sites/,
  );
});

test("a stop waits for the scan in hand and no longer, and leaves its job unlocked and due to expire", async () => {
  const held = heldPage();
  deployment.lab.add({ domain: "last.test", pages: held.pages });
  const server = await deployment.start({ worker: false });
  // A stop that waited for this limit would outlast the test.
  const worker = await deployment.start({ settings: { LIMIT_SCAN_MS: "600000" } });
  const id = await server.begin("last.test");
  await held.asked;

  const stopped = worker.stop();
  held.release();
  await stopped;
  expect((await server.read(id)).state).toBe("done");
  const job = await server.services.db.collection("jobs").findOne({ nextRunAt: { $type: "null" } });
  expect(job.lockedAt ?? null).toBeNull();
  expect(job.lastFinishedAt).toEqual(expect.any(Date));
});
