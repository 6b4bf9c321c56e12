import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { keyUse } from "../src/operations/keys/key-use.ts";
import { reseal } from "../src/operations/keys/reseal.ts";
import { generateSecretKey } from "../src/platform/keyring.ts";
import { migrate } from "../src/platform/migrate.ts";
import { makeBackup, restore, toKeyring } from "./support/backups.ts";
import { ALL_CHORES } from "./support/chores.ts";
import { liveIn, readShown } from "./support/lived-in.ts";
import { useWatching, WITH_DEEP_CHECKS } from "./support/watching.ts";

const KEPT = new URL("kept/", import.meta.url);
const OLD = generateSecretKey("old");
const NEW = generateSecretKey("new");
const SETTINGS = { LIMIT_FREE_SEATS: "4", PUBLIC_URL: "http://watchpost.test" };
const world = useWatching({ ...SETTINGS, ...WITH_DEEP_CHECKS, SECRET_KEYS: OLD }, ALL_CHORES);

async function startServerOn(db, keys) {
  world.deployment.database = db.uri;
  return world.deployment.start({ worker: false, settings: { ...SETTINGS, SECRET_KEYS: keys } });
}

test("a backup gives the same reports, accounts, ledger and certificates, and so it does after a key rotation", async () => {
  const readers = await liveIn(world);
  const before = await readShown(world.shop.bff, world.lab, readers);
  await world.shop.bff.stop();
  expect(Object.entries(before).filter(([, { status }]) => status !== 200)).toEqual([]);
  expect(JSON.stringify(before)).toMatch(/"state":"valid".*Secret Forum.*"pence":840.*31926819.*"seal":"intact"/);
  expect(JSON.stringify(before)).toMatch(/Lantern Studio.*"passed":17.*status 503.*old\.kept\.test.*pictures\.test/);
  const backup = await makeBackup(world.db, OLD);
  if (process.env.KEEP_DATA) {
    const facts = { madeAt: new Date(), keys: OLD, readers, shown: before };
    writeFileSync(new URL(`${process.env.KEEP_DATA}.backup`, KEPT), backup);
    writeFileSync(new URL(`${process.env.KEEP_DATA}.expected`, KEPT), `${JSON.stringify(facts)}\n`);
  }

  const db = world.deployment.emptyDatabase();
  await restore(db, backup, OLD);
  // Whatever Stripe has said since the backup was made is lost with it, so every customer is read again.
  expect(await db.collection("customers").countDocuments({ nextSyncAt: { $not: { $lte: new Date() } } })).toBe(0);
  // A time series gives its fields in no fixed order, so the lines are compared as values.
  const readLines = (bytes) =>
    gunzipSync(bytes)
      .toString()
      .split("\n")
      .slice(1, -2)
      .map((line) => JSON.parse(line, (name, value) => (name === "nextSyncAt" ? undefined : value)));
  expect(readLines(await makeBackup(db, OLD))).toEqual(readLines(backup));

  const rotated = `${NEW},${OLD}`;
  const rotatedServer = await startServerOn(db, rotated);
  expect(await readShown(rotatedServer, world.lab, readers)).toMatchObject(before);

  // Only what was signed still needs the old key, and all else opens without it.
  await db.collection("audit").updateOne({ action: /keys/ }, { $set: { about: "edited" } });
  expect(await reseal(rotatedServer.services)).toBeGreaterThan(15);
  expect(Object.fromEntries((await keyUse(db, toKeyring(rotated))).get("old"))).toEqual({ certificates: 1, audit: 1 });
  expect(gunzipSync(await makeBackup(db, rotated)).toString()).not.toMatch(/"old\.[\w-]{38}/);
  const certificate = Object.keys(before).find((key) => key.includes("/certificates/"));
  const { [certificate]: unverified, ...rest } = await readShown(await startServerOn(db, NEW), world.lab, readers);
  expect(unverified.state).toBe("unknown-key");
  expect({ ...rest, [certificate]: before[certificate] }).toMatchObject(before);
});

test.each(readdirSync(KEPT).flatMap((file) => /^(.+)\.backup$/.exec(file)?.[1] ?? []))(
  "the data that was kept at %s opens after the upgrade",
  async (name) => {
    const { madeAt, keys, readers, shown } = JSON.parse(readFileSync(new URL(`${name}.expected`, KEPT), "utf8"));
    await world.shop.bff.stop();
    const db = world.deployment.emptyDatabase();
    await restore(db, readFileSync(new URL(`${name}.backup`, KEPT)), keys);
    world.clock.pass(Date.parse(madeAt) - Date.now());
    expect(await readShown(await startServerOn(db, keys), world.lab, readers)).toMatchObject(shown);
  },
);

test("a restore names what is wrong, and leaves the database as it was", async () => {
  await world.buyer.post("/enquiries", { name: "Test Account", email: world.buyer.email, message: "Sealed" });
  const backup = await makeBackup(world.db, OLD);
  const text = gunzipSync(backup).toString();
  const db = world.deployment.emptyDatabase();
  const refusals = [
    ["", OLD, /is empty/],
    ["name,email\n", OLD, /not a Watchpost backup/],
    [backup.subarray(0, -200), OLD, /cut short/],
    [text.slice(0, text.lastIndexOf('{"sha256')), OLD, /cut short/],
    [text.replace("Test Account", "Best Account"), OLD, /altered/],
    [text.replace(/"\$oid":"\w+"/, '"$oid":"x"'), OLD, /altered/],
    [text.replace(/"migration":\d+/, '"migration":9999'), OLD, /newer release/],
    [backup, NEW, /needs the key "old"/],
    [backup, generateSecretKey("old"), /needs the key "old"/],
  ];
  for (const [bytes, keys, message] of refusals) {
    await expect(restore(db, bytes, keys)).rejects.toThrow(message);
    expect(await db.listCollections({ name: { $ne: "system.views" } }).toArray()).toEqual([]);
  }
  await expect(restore(world.db, backup, OLD)).rejects.toThrow(/not empty/);

  // As a restore that was killed leaves it.
  await db.createCollection("restoring");
  await db.collection("users").insertOne({ half: true });
  await expect(migrate(db, [])).rejects.toThrow(/restore .* has not finished/);
  await restore(db, `\uFEFF${text.replaceAll("\n", "\r\n")}`, undefined);
  expect(await db.collection("users").distinct("email")).toEqual([world.buyer.email]);
});
