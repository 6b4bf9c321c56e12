import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import type { Monitor } from "@watchpost/bff/uptime/monitor";
import { page, redirect, type Site } from "@watchpost/lab/site";
import { addMonitors } from "../../probing/monitors.ts";
import { need } from "../../support/until.ts";
import { numbered } from "../expect.ts";
import type { World } from "../world.ts";

/** A probe has ten seconds, and going down needs two of them. */
const SECONDS = 30;
const MEGABYTE = 1024 * 1024;

/** Uptime probes of sites that are slow, vast or tangled. The first of each batch is also searched for a word that it lacks. */
export async function tryProbes({ attempt, site, db, member }: World): Promise<void> {
  const workspaceId = await (await member()).findWorkspaceId();
  const monitors = db.collection<Monitor>("uptimeMonitors");
  const probes = (what: string, hostile: Omit<Site, "domain">, wanted: RegExp, count = 1): Promise<void> =>
    attempt(what, SECONDS, async () => {
      const hosts = Array.from({ length: count }, () => site(hostile));
      const own = { _id: { $in: hosts } };
      await addMonitors(db, hosts, () => workspaceId, new Date());
      await monitors.updateMany(own, { $set: { dueAt: new Date(), hasReplied: true } });
      const isJudged = async (): Promise<boolean> =>
        (await monitors.countDocuments({ ...own, "tracking.span": { $exists: true } })) === count;
      await need("a verdict", isJudged, SECONDS * 1000);
      const { tracking } = (await monitors.findOne({ _id: hosts[0] ?? "" })) ?? assert.fail("The monitor has gone");
      await Promise.all([monitors.deleteMany(own), db.collection<{ _id: string }>("assets").deleteMany(own)]);
      const seen = `${tracking.span?.state}. ${tracking.reason ?? ""}`;
      assert.match(seen, wanted);
      return seen;
    });
  // A site is called down only while another answers.
  await addMonitors(db, [site()], () => workspaceId, new Date());

  await probes("A reply that never comes", { pages: { "/": () => undefined } }, /^down.*in time/);
  await probes(
    "Redirects without end",
    { pages: { "*": (_request, _response, { pathname }) => redirect(`${pathname}a`), "/": redirect("/a") } },
    /number of redirects/,
  );
  const bomb = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MEGABYTE, "a"))));
  await probes(
    "A page of 1 GB once unpacked",
    { pages: { "/": { headers: { "content-encoding": "gzip" }, body: bomb } } },
    /long page/,
  );
  await probes("20 pages nested 200,000 deep", { body: "<div>".repeat(200_000) }, /./, 20);
  const reopened = `<p>${numbered(400, (at) => `<b id=${at}>`)}${"<p>a".repeat(60_000)}`;
  await probes("20 pages whose paragraphs reopen 400 tags", { body: reopened }, /./, 20);
  await probes("20 pages of 19,000 tags that are not closed", { body: page("<h1 <a ".repeat(19_000)) }, /./, 20);
}
