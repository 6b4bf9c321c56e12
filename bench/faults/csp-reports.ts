import { callApi, type Reply } from "@watchpost/contracts/api/client";
import { getCsp, startCsp } from "@watchpost/contracts/api/operations/csp";
import { verdict } from "../support/figures.ts";
import type { Shopkeeper } from "./customers.ts";
import type { Load } from "./load.ts";
import type { World } from "./world.ts";

/** Browsers that report a blocked host each. None tries again, so what is owed is every report that was answered with 204. */
export class CspReports implements Load {
  readonly everyMs = 1500;
  readonly #world: World;
  readonly #owner: Shopkeeper;
  readonly #taken: string[] = [];
  #path = "";
  #sent = 0;

  constructor(world: World, owner: Shopkeeper) {
    this.#world = world;
    this.#owner = owner;
  }

  async start(): Promise<this> {
    await callApi(startCsp, { params: { id: this.#owner.assetId } }, this.#world.caller(this.#owner.cookie));
    this.#path = new URL((await this.#read())?.endpoint ?? "").pathname;
    return this;
  }

  readonly step = async (): Promise<void> => {
    const blocked = `https://pictures${this.#sent++}.test`;
    const report = {
      "document-uri": `https://${this.#owner.domain}/`,
      "effective-directive": "img-src",
      "blocked-uri": `${blocked}/a.png`,
      "original-policy": "default-src 'self'",
    };
    const request = { method: "POST", body: JSON.stringify({ "csp-report": report }) };
    const reply = await fetch(this.#world.caller().origin + this.#path, request).catch(() => undefined);
    await reply?.text();
    if (reply?.status === 204) this.#taken.push(blocked);
  };

  isSettled(): Promise<boolean> {
    return Promise.resolve(true);
  }

  async count(): Promise<void> {
    const { sources = [] } = (await this.#read()) ?? {};
    const kept = this.#taken.filter((host) =>
      sources.some(({ value, reported }) => value === host && reported?.count === 1),
    );
    verdict(
      "CSP reports",
      `${this.#sent} sent, ${this.#taken.length} taken, ${kept.length} counted once`,
      kept.length > 0 && kept.length === this.#taken.length,
    );
  }

  async #read(): Promise<Reply<typeof getCsp>["setup"]> {
    return (await callApi(getCsp, { params: { id: this.#owner.assetId } }, this.#world.caller(this.#owner.cookie)))
      .setup;
  }
}
