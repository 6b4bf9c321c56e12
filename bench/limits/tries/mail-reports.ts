import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { challengeSchema } from "@watchpost/contracts/proof";
import { dmarcXml } from "@watchpost/lab/mail/report-files";
import { RECEIVERS, ReportMailer } from "@watchpost/lab/mail/report-mailer";
import { addAsset } from "../add-asset.ts";
import { numbered, refusal } from "../expect.ts";
import { asFile } from "../visitor.ts";
import type { World } from "../world.ts";

const MEGABYTE = 1024 * 1024;
const DAY_MS = 86_400_000;

export async function tryMailReports(world: World): Promise<void> {
  const { attempt, lab } = world;
  const owner = await world.member();
  const domain = world.site();
  const path = `assets/${await addAsset(owner, "email", domain, world)}/mail-reports`;
  const started = await owner.send("proofs/challenges", { kind: "email", target: domain });
  const challenge = challengeSchema.parse(started.body);
  if (challenge.method === "published")
    lab.zone.set(`_watchpost.${domain}`, "TXT", [challenge.snippets[0]?.value ?? ""]);
  await owner.send(`proofs/challenges/${challenge.id}`, {});
  const to = String((await owner.send(path)).body.address);
  const mailer = new ReportMailer(lab.zone, world.reportPort);
  const from = RECEIVERS[0] ?? "";
  const writeReport = (records: number): string => {
    const rows = Array.from({ length: records }, (_, at) => ({
      ip: `2001:db8::${(at >> 16).toString(16)}:${(at & 0xffff).toString(16)}`,
      count: 1,
    }));
    return dmarcXml({ domain, reporter: "Inbox", id: String(records), begin: new Date(Date.now() - DAY_MS) }, rows);
  };
  /** The mail is written first, so that the writing is not timed. */
  const isAnswered = async (what: string, mail: Buffer | string, wanted: RegExp): Promise<void> =>
    attempt(what, 20, async () => {
      const reply = await mailer.deliver(to, mail);
      assert.match(reply, wanted);
      return reply;
    });
  const write = (report: Buffer | string): Promise<Buffer> => mailer.write({ from, to, report });

  await isAnswered("A mailed report of 200,000 records", await write(writeReport(200_000)), /^250/);
  await isAnswered("A mailed report of 250,000 records", await write(writeReport(250_000)), /^550.*200,000/);
  await isAnswered(
    "A mailed report of 200 MB once unpacked",
    await write(`<feedback>${" ".repeat(200 * MEGABYTE)}`),
    /^550.*104,857,600/,
  );
  await isAnswered("A report nested 1,000,000 deep", await write(`<feedback>${"<a>".repeat(1_000_000)}`), /^550/);
  await isAnswered("A mail of 30 MB", `Subject: a\r\n\r\n${`${"a".repeat(998)}\r\n`.repeat(30_000)}`, /^552|size/i);
  const signatures = numbered(
    20_000,
    (at) => `DKIM-Signature: v=1; a=rsa-sha256; d=inbox-one.test; s=s${at}; l=${at}; h=from; bh=YQ==; b=YQ==\r\n`,
  );
  await isAnswered(
    "A mail with 20,000 signatures",
    `${signatures}From: ${from}\r\n\r\n${"a line\r\n".repeat(500_000)}`,
    /^5/,
  );
  const bomb = asFile(Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MEGABYTE, " ")))));
  await attempt("An uploaded report of 1 GB once unpacked", 5, async () =>
    refusal(await owner.send(path, bomb), 413, /104,857,600/),
  );
}
