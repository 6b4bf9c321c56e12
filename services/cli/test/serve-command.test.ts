import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "@watchpost/lab/listen";
import { useWatchpost } from "./support/watchpost.ts";

const world = useWatchpost();
const dataFile = (name) => readFile(join(world.folder, "data", name), "utf8");
const sharedDatabase = () => ({
  MONGODB_URI: process.env.TEST_MONGODB_URI.replace("/watchpost?", `/test-${randomUUID()}?`),
});

async function begin(url, target) {
  const body = JSON.stringify({ kind: "website", target });
  return (
    await (
      await fetch(`${url}/api/v1/scans`, { method: "POST", headers: { "content-type": "application/json" }, body })
    ).json()
  ).id;
}

async function finish(url, id) {
  await (await fetch(`${url}/api/v1/scans/${id}/events`)).text();
  return (await fetch(`${url}/api/v1/scans/${id}`)).json();
}

function heldSite(domain) {
  const [asked, release] = [Promise.withResolvers(), Promise.withResolvers()];
  world.lab.add({ domain, pages: { "/": () => asked.resolve() ?? release.promise } });
  return { asked: asked.promise, release: () => release.resolve({}) };
}

test("Ctrl-C finishes the scan in hand and stops MongoDB, and the report is there after a restart on another port", async () => {
  const site = heldSite("slow.test");
  const first = await world.serve();
  const id = await begin(first.url, "slow.test");
  await site.asked;
  process.kill(-first.child.pid, "SIGINT");
  site.release();
  expect(await first.ended).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^Watchpost is ready at \S+\n$/),
    stderr: "",
  });
  // mongod empties its lock file only when it stops cleanly.
  expect(await dataFile("mongodb/mongod.lock")).toBe("");

  const squatter = await listen(
    createServer((socket) => socket.destroy()),
    Number(await dataFile("mongodb.port")),
  );
  const second = await world.serve(["--no-worker"]);
  expect(await finish(second.url, id)).toMatchObject({ state: "done", report: { grade: "A+" } });

  // With no MONGODB_URI, a worker joins the database that the server runs.
  const worker = world.start(["worker"]);
  expect((await finish(second.url, await begin(second.url, "bakery.test"))).state).toBe("done");
  worker.child.kill("SIGTERM");
  expect((await worker.ended).code).toBe(0);

  second.child.kill("SIGKILL");
  while ((await dataFile("mongodb/mongod.lock")) !== "") await sleep(100);
  await squatter.close();
});

test("a scan whose worker is killed is finished by another process", async () => {
  const settings = { ...sharedDatabase(), LIMIT_SCAN_MS: "4000" };
  const site = heldSite("doomed.test");
  const { url } = await world.serve(["--no-worker"], settings);
  const doomed = world.start(["worker"], settings);
  const id = await begin(url, "doomed.test");
  await site.asked;
  doomed.child.kill("SIGKILL");
  await doomed.ended;

  site.release();
  world.start(["worker"], settings);
  expect(await finish(url, id)).toMatchObject({ state: "done", report: { target: "https://doomed.test/" } });
});

test("what stops a start is named, without a stack trace", async () => {
  const taken = await listen(createServer());
  const failures = [
    [{ ...sharedDatabase(), PORT: String(taken.port) }, /^watchpost: Port \d+ is in use.*\n$/],
    [{ PATH: "/nowhere" }, /^watchpost: mongod is not on PATH.*\n$/],
    [{ DEPLOYMENT: "staging" }, /^watchpost: DEPLOYMENT must be local or production\n$/],
  ];
  for (const [settings, message] of failures) {
    expect(await world.run(["serve"], settings)).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  }
  await taken.close();
});
