import { outlastCopies } from "../src/scans/public-reports.ts";
import { ScanStore } from "../src/scans/scan-store.ts";
import { useDeployment } from "./support/deployment.ts";
import { PASSWORD, personAt } from "./support/person.ts";

const deployment = useDeployment();

/** Holds every lease open, however slow the machine is. */
function stopTheLeaseClock() {
  const now = performance.now();
  return jest.spyOn(performance, "now").mockReturnValue(now);
}

test("a finished report is read from the database once for many strangers, and can be revalidated", async () => {
  const bff = await deployment.start();
  const { id } = await bff.finish(await bff.begin("shop.test"));
  await outlastCopies();
  stopTheLeaseClock();
  const reads = jest.spyOn(ScanStore.prototype, "find");

  const first = await bff.get(`/api/v1/scans/${id}`, { "accept-encoding": "br" });
  expect(Object.fromEntries(first.headers)).toMatchObject({
    "cache-control": "private, no-cache",
    "content-encoding": "br",
  });
  const plain = await bff.get(`/api/v1/scans/${id}`, { "accept-encoding": "identity" });
  expect(await plain.json()).toEqual(await first.json());
  const again = await bff.get(`/api/v1/scans/${id}`, { "if-none-match": first.headers.get("etag") });
  expect(again.status).toBe(304);
  expect(reads).toHaveBeenCalledTimes(1);
});

test("a scan that has not ended is never kept", async () => {
  const bff = await deployment.start({ worker: false });
  const reply = await bff.get(`/api/v1/scans/${await bff.begin("shop.test")}`);
  expect(reply.headers.get("etag")).toBeNull();
  expect(reply.headers.get("cache-control")).toBe("no-store");
});

test.each([
  ["a visitor's query", false, "shop.test/?token=private-word", (scan) => scan.written?.includes("private-word")],
  ["a visitor's questions", false, "07700 900123", (scan) => scan.standing?.canAnswer],
  ["an account's own rows", true, "shop.test", (scan) => scan.standing?.canAnswer],
])("%s neither reach a stranger nor give way to the stranger's copy", async (_what, joins, target, isPrivate) => {
  const bff = await deployment.start();
  const starter = personAt(bff, deployment.lab);
  if (joins) await starter.join();
  const { id } = await starter.scan(target);
  stopTheLeaseClock();

  const strangers = await bff.get(`/api/v1/scans/${id}`);
  expect(isPrivate(await strangers.json())).toBeFalsy();
  const own = await bff.get(`/api/v1/scans/${id}`, {
    ...starter.headers(),
    "if-none-match": strangers.headers.get("etag"),
  });
  expect(own.headers.get("cache-control")).toBe("no-store");
  expect(isPrivate(await own.json())).toBe(true);
  expect(isPrivate(await bff.read(id))).toBeFalsy();
});

test("once an account's deletion is answered, no other server gives its report or confirms a browser's copy", async () => {
  const bff = await deployment.start();
  const other = await deployment.start({ worker: false });
  const owner = await personAt(bff, deployment.lab).join();
  const { id } = await owner.scan("shop.test");
  const etag = (await other.get(`/api/v1/scans/${id}`)).headers.get("etag");

  // The other server renews its copy at the last moment that it can.
  const forgetting = jest.spyOn(ScanStore.prototype, "forget").mockImplementation(async function (userId) {
    forgetting.mockRestore();
    await outlastCopies();
    await other.read(id);
    return this.forget(userId);
  });
  expect((await owner.post("/account/deletion", { password: PASSWORD })).status).toBe(200);
  expect((await other.get(`/api/v1/scans/${id}`, { "if-none-match": etag })).status).toBe(404);
});
