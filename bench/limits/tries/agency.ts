import assert from "node:assert/strict";
import type { StoredAsset } from "@watchpost/bff/assets/asset";
import { publicStatusSchema } from "@watchpost/contracts/status-page";
import { copySite } from "../../support/monitored.ts";
import { shopAt } from "../../support/shops.ts";
import { need } from "../../support/until.ts";
import { addAsset } from "../add-asset.ts";
import { refusal } from "../expect.ts";
import { asFile, type Visitor } from "../visitor.ts";
import type { World } from "../world.ts";

const WEAK = { "content-security-policy": null, "strict-transport-security": null, "x-content-type-options": null };
const MEGABYTE = 1024 * 1024;

/** Gives a workspace copies of one weak site that has been checked, so many for each client. */
async function openAgency(
  world: World,
  clients: Record<string, number>,
): Promise<{ owner: Visitor; assetIds: string[] }> {
  const owner = await world.member();
  const _id = await addAsset(owner, "website", world.site({ headers: WEAK }), world);
  const assets = world.db.collection<StoredAsset>("assets");
  const real = await need("a first check", () =>
    assets.findOne({ _id, isChecking: false, "summary.verdict": { $exists: true } }),
  );
  const cover = { type: "paid" as const, planId: "website.fortress", checkHours: 1 };
  const labels = Object.entries(clients).flatMap(([label, count]): string[] => Array(count).fill(label));
  const copies = labels.map((label, at) => ({
    _id: `${_id}${at}`,
    workspaceId: real.workspaceId,
    key: `https://${shopAt(at)}/`,
    label,
    cover,
  }));
  await copySite(world.db, real, copies);
  return { owner, assetIds: copies.map((copy) => copy._id) };
}

export async function tryStatusPages(world: World): Promise<void> {
  const { attempt, visitor } = world;
  const { owner, assetIds } = await openAgency(world, { Bakeries: 501 });
  const monitors = assetIds.map((_id) => ({ _id, address: `https://${_id}.test/`, everyMs: 60_000, tracking: {} }));
  const workspaceId = await owner.findWorkspaceId();
  await world.db
    .collection<{ _id: string }>("uptimeMonitors")
    .insertMany(monitors.map((one) => ({ ...one, workspaceId })));
  const add = (count: number): ReturnType<Visitor["send"]> =>
    owner.send("status-pages", {
      title: "Our shops",
      scope: { type: "assets", assetIds: assetIds.slice(0, count) },
      timeZone: "Europe/London",
    });
  const path = `status/${String((await add(500)).body.id)}`;

  await attempt("A status page of 500 sites", 3, async () => {
    const { counts, pages } = publicStatusSchema.parse((await visitor().send(path)).body);
    assert.equal(
      Object.values(counts).reduce((sum, count) => sum + count),
      500,
    );
    return `500 sites on ${pages} pages`;
  });
  await attempt("A status page of 501 sites", 3, async () => refusal(await add(501), 400, /at most 500 sites/));
  await attempt("1,000 readers, each of another page, feed or badge", 20, async () => {
    const paths = Array.from(
      { length: 1000 },
      (_, at) => path + ([`/feed.atom?${at}`, `/badge.svg?${at}`][at % 3] ?? `?page=${at}`),
    ).values();
    const readInTurn = async (): Promise<void> => {
      for (const one of paths) {
        const reply = await visitor().request(one);
        await reply.arrayBuffer();
        assert.equal(reply.status, 200, one);
      }
    };
    await Promise.all(Array.from({ length: 50 }, readInTurn));
    return "All were answered";
  });
}

export async function tryPdfs(world: World): Promise<void> {
  const { attempt } = world;
  const { owner } = await openAgency(world, { Bakeries: 200, Garages: 201 });
  const findPath = async (name: string): Promise<string> =>
    `clients/${String((await owner.send("clients", { name })).body.id)}/reports`;
  const bakeries = await findPath("Bakeries");
  const garages = await findPath("Garages");
  const preview = `/preview?format=pdf&month=${new Date().toISOString().slice(0, 7)}`;
  const makePdf = async (): Promise<string> => {
    const reply = await owner.request(bakeries + preview);
    const bytes = Buffer.from(await reply.arrayBuffer());
    assert.equal(bytes.toString("latin1", 0, 5), "%PDF-", bytes.toString("latin1", 0, 200));
    return `A PDF of ${Math.round(bytes.length / 1000)} kB`;
  };

  await attempt("A PDF of 200 sites", 10, makePdf);
  await attempt("A PDF of 201 sites", 3, async () => refusal(await owner.send(garages + preview), 409, /200 assets/));
  assert.equal((await owner.send(bakeries, { day: null, note: "\u0634".repeat(2000) }, "PUT")).status, 200);
  await attempt("A PDF whose note is one word of 2,000 letters", 10, makePdf);
  await attempt("40 PDFs of 200 sites at once", 60, async () => {
    const replies = await Promise.all(Array.from({ length: 40 }, () => owner.request(bakeries + preview)));
    await Promise.all(replies.map((reply) => reply.arrayBuffer()));
    const made = replies.filter(({ ok }) => ok).length;
    const putOff = replies.filter(({ status, headers }) => status === 503 && headers.has("retry-after")).length;
    assert.ok(made > 0 && made + putOff === 40, `${made} were made, and ${putOff} put off`);
    return `${made} were made, and ${putOff} were told when to come back`;
  });
  await attempt("A logo of 50 MB", 3, async () =>
    refusal(await owner.send("branding/logo", asFile(Buffer.alloc(50 * MEGABYTE)), "PUT"), 413, /1,048,576/),
  );
  const blurs = '<feTurbulence numOctaves="30" baseFrequency="0.9"/><feMorphology radius="200"/>'.repeat(2000);
  const slow = `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="300"><filter id="a">${blurs}</filter><rect width="900" height="300" filter="url(#a)"/></svg>`;
  await attempt("A logo that takes minutes to draw", 20, async () =>
    refusal(await owner.send("branding/logo", asFile(slow), "PUT"), 422, /15 seconds/),
  );
}
