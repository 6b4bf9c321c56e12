import { text } from "node:stream/consumers";
import { callApi, type Reply } from "@watchpost/contracts/api/client";
import { addChannel } from "@watchpost/contracts/api/operations/alerts";
import { addStatusPage, getPublicStatus } from "@watchpost/contracts/api/operations/status-pages";
import { checkUptime } from "@watchpost/contracts/api/operations/uptime";
import * as z from "zod";
import { verdict } from "../support/figures.ts";
import { need } from "../support/until.ts";
import type { Shopkeeper } from "./customers.ts";
import type { Load } from "./load.ts";
import type { World } from "./world.ts";

const HOOK = "outage-hooks.test";
const PATIENCE_MS = 240_000;
const callSchema = z.object({ data: z.object({ changes: z.array(z.object({ type: z.string() })).default([]) }) });

type Owner = Shopkeeper & { statusId: string };

/** Shops that go down and come back, one after another. Each is owed one incident, one alert each way, and a true status page. */
export class Outages implements Load {
  readonly everyMs = 15_000;
  readonly #world: World;
  readonly #waiting: Owner[] = [];
  readonly #struck: Owner[] = [];
  readonly #calls: { domain: string; id: string; type: string }[] = [];

  constructor(world: World) {
    this.#world = world;
    world.lab.add({
      domain: HOOK,
      pages: {
        "*": async (request, _response, url) => {
          const call = { domain: url.pathname.slice(1), id: String(request.headers["webhook-id"]) };
          const { changes } = callSchema.parse(JSON.parse(await text(request))).data;
          this.#calls.push(...changes.map(({ type }) => ({ ...call, type })));
          return {};
        },
      },
    });
  }

  async add(shopkeeper: Shopkeeper): Promise<void> {
    const { cookie, domain, assetId } = shopkeeper;
    const { caller } = this.#world;
    const channel = { type: "webhook" as const, address: `https://${HOOK}/${domain}`, topics: ["uptime" as const] };
    await callApi(addChannel, { body: channel }, caller(cookie));
    const body = { title: domain, scope: { type: "assets" as const, assetIds: [assetId] }, timeZone: "Europe/London" };
    const { id: statusId } = await callApi(addStatusPage, { body }, caller(cookie));
    this.#waiting.push({ ...shopkeeper, statusId });
  }

  readonly step = async (): Promise<void> => {
    const owner = this.#waiting.shift();
    if (!owner) return;
    this.#struck.push(owner);
    this.#world.lab.add({ domain: owner.domain, pages: { "/": { status: 503 } } });
    await this.#probeUntil(owner, "down");
    this.#world.lab.add({ domain: owner.domain });
    await this.#probeUntil(owner, "up");
  };

  isSettled(): Promise<boolean> {
    return Promise.resolve(this.#struck.every((owner) => this.#listIds(owner, "up").size > 0));
  }

  async count(): Promise<void> {
    const all = this.#struck.length;
    for (const type of ["down", "up"]) {
      const once = this.#struck.filter((owner) => this.#listIds(owner, type).size === 1).length;
      verdict(`Alerts of "${type}"`, `${once} of ${all} told once`, once > 0 && once === all);
    }
    const pages = await Promise.all(this.#struck.map((owner) => this.#readStatus(owner)));
    const whole = pages.filter(
      ({ incidents: [first], incidentCount }) => incidentCount === 1 && first?.state === "ended",
    );
    verdict("Status pages with their one incident, ended", `${whole.length} of ${all}`, whole.length === all);
  }

  #readStatus({ statusId }: Owner): Promise<Reply<typeof getPublicStatus>> {
    return callApi(getPublicStatus, { params: { id: statusId } }, this.#world.caller());
  }

  /** Their plan probes only every five minutes, so the owner asks. */
  async #probeUntil(owner: Owner, state: "down" | "up"): Promise<void> {
    const look = async (): Promise<boolean> => {
      if ((await this.#readStatus(owner)).sites[0]?.state === state) return true;
      await callApi(checkUptime, { params: { id: owner.assetId } }, this.#world.caller(owner.cookie));
      return false;
    };
    await need(`${owner.domain} to be ${state}`, look, PATIENCE_MS, 5000);
  }

  #listIds({ domain }: Owner, type: string): Set<string> {
    return new Set(this.#calls.filter((call) => call.domain === domain && call.type === type).map(({ id }) => id));
  }
}
