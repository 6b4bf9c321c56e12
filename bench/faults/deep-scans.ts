import { callApi } from "@watchpost/contracts/api/client";
import { getScan } from "@watchpost/contracts/api/operations/scan-report";
import { createScan } from "@watchpost/contracts/api/operations/scans";
import { page } from "@watchpost/lab/site";
import { verdict } from "../support/figures.ts";
import type { Customer } from "./customers.ts";
import { formatTally, type Load } from "./load.ts";
import type { World } from "./world.ts";

const SHOP = "pages.test";

/** A customer who asks for one full scan after another. Each must end as a full scan, with every page read. */
export class DeepScans implements Load {
  readonly everyMs = 20_000;
  readonly #world: World;
  readonly #customer: Customer;
  readonly #accepted: string[] = [];

  constructor(world: World, customer: Customer) {
    this.#world = world;
    this.#customer = customer;
    this.addSite(SHOP);
  }

  /** Its inner page is one that only the browser opens. */
  addSite(domain: string, inner: () => Promise<object> | object = () => ({})): void {
    this.#world.lab.add({ domain, body: page('<a href="/inner">Bread</a>'), pages: { "/inner": inner } });
  }

  async ask(target: string): Promise<string> {
    const body = { kind: "website", target, depth: "full" } as const;
    const { id } = await callApi(createScan, { body }, this.#world.caller(this.#customer.cookie));
    this.#accepted.push(id);
    return id;
  }

  readonly step = (): Promise<unknown> => this.ask(SHOP).catch(() => undefined);

  /** "full" for a scan that read both pages. */
  async readEnding(id: string): Promise<string> {
    const scan = await callApi(getScan, { params: { id } }, this.#world.caller());
    if (scan.state !== "done") return scan.state === "failed" ? scan.error.code : scan.state;
    const { depth, pages, gaps } = scan.report;
    return depth === "full" && pages?.length === 2 ? "full" : `partial (${gaps.join(" ")})`;
  }

  async isSettled(): Promise<boolean> {
    const endings = await Promise.all(this.#accepted.map((id) => this.readEnding(id)));
    return !endings.includes("queued") && !endings.includes("running");
  }

  async count(): Promise<void> {
    const endings = await Promise.all(this.#accepted.map((id) => this.readEnding(id)));
    const isWhole = endings.includes("full") && endings.every((one) => one === "full" || one === "resolver-failed");
    verdict("Full scans accepted", `${endings.length}: ${formatTally(endings)}`, isWhole);
  }
}
