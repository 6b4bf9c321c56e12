import { callApi } from "@watchpost/contracts/api/client";
import { addAssets } from "@watchpost/contracts/api/operations/assets";
import { askRecipient, getReportPlan, sendClientReport } from "@watchpost/contracts/api/operations/client-reports";
import { listClients } from "@watchpost/contracts/api/operations/clients";
import { verdict } from "../support/figures.ts";
import { need } from "../support/until.ts";
import type { Shopkeeper } from "./customers.ts";
import type { Load } from "./load.ts";
import type { World } from "./world.ts";

type Agency = Shopkeeper & { clientId: string; contact: string };

/** Agencies that send a client this month's report, and press again until they are answered. Each contact is owed one PDF. */
export class ClientReports implements Load {
  readonly everyMs = 15_000;
  readonly #world: World;
  readonly #waiting: Agency[] = [];
  readonly #sent: Agency[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  async add(shopkeeper: Shopkeeper): Promise<void> {
    const { domain, cookie } = shopkeeper;
    const caller = this.#world.caller(cookie);
    const contact = `manager.${domain}@mail.test`;
    const targets = [`https://${domain}/`];
    const clients = [{ name: "The bakery", contacts: [{ email: contact }], targets }];
    await callApi(addAssets, { body: { kind: "website", targets, clients } }, caller);
    const id = (await callApi(listClients, {}, caller)).clients[0]?.id ?? "";
    const contactId = (await callApi(getReportPlan, { params: { id } }, caller)).recipients[0]?.contactId ?? "";
    await callApi(askRecipient, { params: { id, contactId } }, caller);
    const link = /http\S+/.exec((await this.#world.lab.postOffice.inbox.take(contact)).text)?.[0];
    await (await fetch(`${link}/agree`, { method: "POST" })).text();
    this.#world.secrets.add(contact);
    this.#waiting.push({ ...shopkeeper, clientId: id, contact });
  }

  readonly step = async (): Promise<void> => {
    const agency = this.#waiting.shift();
    if (!agency) return;
    const input = { params: { id: agency.clientId }, body: { month: new Date().toISOString().slice(0, 7) } };
    const send = (): Promise<unknown> => callApi(sendClientReport, input, this.#world.caller(agency.cookie));
    await need("a client's report to be accepted", send, 120_000, 3000);
    this.#sent.push(agency);
  };

  isSettled(): Promise<boolean> {
    return Promise.resolve(this.#sent.every((agency) => this.#countPdfs(agency) > 0));
  }

  count(): Promise<void> {
    const once = this.#sent.filter((agency) => this.#countPdfs(agency) === 1).length;
    verdict(
      "Clients' reports",
      `${once} of ${this.#sent.length} mailed once, with a PDF`,
      once > 0 && once === this.#sent.length,
    );
    return Promise.resolve();
  }

  #countPdfs({ contact }: Agency): number {
    const mails = this.#world.lab.postOffice.inbox.all.filter(
      ({ to, attachments }) => to === contact && atob(attachments[0]?.base64 ?? "").startsWith("%PDF-"),
    );
    return new Set(mails.map(({ messageId }) => messageId)).size;
  }
}
