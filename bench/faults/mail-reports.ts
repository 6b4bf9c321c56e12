import { callApi, type Reply } from "@watchpost/contracts/api/client";
import { addAssets, listAssets } from "@watchpost/contracts/api/operations/assets";
import { getMailReports } from "@watchpost/contracts/api/operations/mail-reports";
import { finishProof, startProof } from "@watchpost/contracts/api/operations/proofs";
import { dmarcXml } from "@watchpost/lab/mail/report-files";
import { RECEIVERS, ReportMailer } from "@watchpost/lab/mail/report-mailer";
import { verdict } from "../support/figures.ts";
import { need } from "../support/until.ts";
import type { Shopkeeper } from "./customers.ts";
import type { Load } from "./load.ts";
import type { World } from "./world.ts";

const DAY_MS = 86_400_000;

/** A mail provider that sends DMARC reports to either BFF, and tries again until each is taken, as mail servers do. */
export class MailReports implements Load {
  readonly everyMs = 5000;
  readonly #world: World;
  readonly #owner: Shopkeeper;
  readonly #mailers: ReportMailer[];
  #assetId = "";
  #address = "";
  #sent = 0;
  #tries = 0;

  constructor(world: World, owner: Shopkeeper) {
    this.#world = world;
    this.#owner = owner;
    this.#mailers = Object.values(world.reportPorts).map((port) => new ReportMailer(world.lab.zone, port));
  }

  async start(): Promise<this> {
    const { domain, cookie } = this.#owner;
    const caller = this.#world.caller(cookie);
    await callApi(addAssets, { body: { kind: "email", targets: [domain] } }, caller);
    this.#assetId = (await callApi(listAssets, { query: { kind: "email" } }, caller)).assets[0]?.id ?? "";
    const challenge = await callApi(startProof, { body: { kind: "email", target: domain } }, caller);
    if (challenge.method === "published")
      this.#world.lab.zone.set(`_watchpost.${domain}`, "TXT", [challenge.snippets[0]?.value ?? ""]);
    await callApi(finishProof, { params: { id: challenge.id }, body: {} }, caller);
    this.#address = (await this.#read()).address ?? "";
    return this;
  }

  readonly step = async (): Promise<void> => {
    const { domain } = this.#owner;
    const head = { domain, reporter: "Inbox", id: String(this.#sent++), begin: new Date(Date.now() - DAY_MS) };
    const report = dmarcXml(head, [{ ip: "198.51.100.10", count: 10, spf: `${domain} pass` }]);
    const mail = (await this.#mailers[0]?.write({ from: RECEIVERS[0] ?? "", to: this.#address, report })) ?? "";
    const deliver = async (): Promise<boolean | undefined> =>
      (await this.#mailers[this.#tries++ % 2]?.deliver(this.#address, mail))?.startsWith("250");
    await need("a mailed report to be taken", deliver, 120_000, 3000);
  };

  isSettled(): Promise<boolean> {
    return Promise.resolve(true);
  }

  async count(): Promise<void> {
    const counted = (await this.#read()).reporters.flatMap(({ source, reports }) =>
      source === "counted" ? reports : [],
    );
    const total = counted.reduce((sum, reports) => sum + reports, 0);
    verdict(
      "DMARC reports",
      `${this.#sent} mailed in ${this.#tries} tries, ${total} counted`,
      total > 0 && total === this.#sent,
    );
  }

  async #read(): Promise<Extract<Reply<typeof getMailReports>, { reporters: unknown }>> {
    const view = await callApi(
      getMailReports,
      { params: { id: this.#assetId } },
      this.#world.caller(this.#owner.cookie),
    );
    if (view.state === "unproven") throw new Error("The mail domain is not proven");
    return view;
  }
}
