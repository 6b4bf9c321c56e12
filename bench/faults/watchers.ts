import { text } from "node:stream/consumers";
import { callApi } from "@watchpost/contracts/api/client";
import { addChannel } from "@watchpost/contracts/api/operations/alerts";
import { checkAsset, getAsset } from "@watchpost/contracts/api/operations/assets";
import * as z from "zod";
import { verdict } from "../support/figures.ts";
import { need } from "../support/until.ts";
import type { Shopkeeper } from "./customers.ts";
import type { Load } from "./load.ts";
import type { World } from "./world.ts";

const HOOK = "hooks.test";
const FINDING = "Content Security Policy";
const TRUE_CHANGES = ["opened csp", "opened xss"];

const changeSchema = z.object({ type: z.string(), checkId: z.string().optional() });
const callSchema = z.object({ data: z.object({ changes: z.array(changeSchema).optional() }) });

/** Paying customers whose sites lose their policy one after another. Each is owed one mail and one webhook call. */
export class Watchers implements Load {
  readonly everyMs = 10_000;
  readonly #world: World;
  readonly #sound: Shopkeeper[] = [];
  readonly #broken: Shopkeeper[] = [];
  readonly #calls: { to: string; id: string; text: string }[] = [];

  constructor(world: World) {
    this.#world = world;
    world.lab.add({
      domain: HOOK,
      pages: {
        "*": async (request, _response, url) => {
          const id = String(request.headers["webhook-id"]);
          this.#calls.push({ to: url.pathname.slice(1), id, text: await text(request) });
          return {};
        },
      },
    });
  }

  async add(customer: Shopkeeper): Promise<void> {
    const { cookie, domain } = customer;
    const { caller, secrets } = this.#world;
    const topics = ["finding" as const, "uptime" as const];
    const body = { type: "webhook" as const, address: `https://${HOOK}/${domain}`, topics };
    secrets.add((await callApi(addChannel, { body }, caller(cookie))).secret ?? "");
    this.#sound.push(customer);
  }

  readonly step = async (): Promise<void> => {
    const watcher = this.#sound.shift();
    if (!watcher) return;
    this.#world.lab.add({ domain: watcher.domain, headers: { "content-security-policy": null } });
    this.#broken.push(watcher);
    await need("a check", () => this.#ask(watcher), 120_000, 2000);
  };

  /** A check that had no DNS is tried again after 15 minutes, so those who have waited ask for it now. */
  async isSettled(): Promise<boolean> {
    for (const watcher of this.#broken) {
      const params = { id: watcher.assetId };
      const { asset, findings } = await callApi(getAsset, { params }, this.#world.caller(watcher.cookie));
      if (!asset.isChecking && !findings.some(({ checkId }) => checkId === "csp")) await this.#ask(watcher);
    }
    return this.#broken.every((watcher) => this.#toldTo(watcher).every((alerts) => alerts.length > 0));
  }

  count(): Promise<void> {
    for (const [at, channel] of ["mail", "webhook"].entries()) {
      const each = this.#broken.map((watcher) => this.#toldTo(watcher)[at] ?? []);
      const once = each.filter((alerts) => new Set(alerts.map(({ id }) => id)).size === 1).length;
      const repeats = each.flat().length - new Set(each.flat().map(({ id }) => id)).size;
      const figure = `${once} of ${each.length} told once; ${repeats} sent again under the same id`;
      verdict(`Alerts by ${channel}`, figure, once > 0 && once === each.length);
    }
    const changes = this.#calls.flatMap((call) => callSchema.parse(JSON.parse(call.text)).data.changes ?? []);
    const untrue = changes
      .map(({ type, checkId }) => `${type} ${checkId}`)
      .filter((one) => !TRUE_CHANGES.includes(one));
    verdict("Alerts of anything else, such as downtime", untrue.join(", ") || "none", untrue.length === 0);
    return Promise.resolve();
  }

  #ask({ assetId, cookie }: Shopkeeper): Promise<object> {
    return callApi(checkAsset, { params: { id: assetId } }, this.#world.caller(cookie));
  }

  #alertMails(): { to: string; id: string; text: string }[] {
    const alerts = this.#world.lab.postOffice.inbox.all.filter((mail) => mail.text.startsWith("Our checks"));
    return alerts.map((mail) => ({ ...mail, id: mail.messageId }));
  }

  /** By mail, then by webhook. */
  #toldTo({ email, domain }: Shopkeeper): { id: string }[][] {
    return [this.#alertMails(), this.#calls].map((all) =>
      all.filter((one) => [email, domain].includes(one.to) && one.text.includes(FINDING)),
    );
  }
}
