import { ApiError, callApi } from "@watchpost/contracts/api/client";
import { getScan } from "@watchpost/contracts/api/operations/scan-report";
import { createScan } from "@watchpost/contracts/api/operations/scans";
import { verdict } from "../support/figures.ts";
import { shopAt, shopSite } from "../support/shops.ts";
import { formatTally, type Load } from "./load.ts";
import type { World } from "./world.ts";

const SHOPS = 30;
const PERSONAL = [`treasurer@${shopAt(0)}`, "07700 900456", "@quietbaker"];

/** Strangers who scan websites, and now and then an address, a number or a handle. */
export class Visitors implements Load {
  readonly everyMs = 700;
  readonly accepted: string[] = [];
  readonly #refusals: string[] = [];
  readonly #world: World;
  #turn = 0;

  constructor(world: World) {
    this.#world = world;
    world.lab.add(...Array.from({ length: SHOPS }, (_, number) => shopSite(number)));
    for (const secret of ["treasurer", "900456", "quietbaker"]) world.secrets.add(secret);
  }

  /** Notes a scan that was accepted. Its id is the key to its report. */
  expect(id: string): void {
    this.accepted.push(id);
    this.#world.secrets.add(id);
  }

  readonly step = async (): Promise<void> => {
    const turn = this.#turn++;
    const target = PERSONAL[turn % 10] ?? shopAt(turn % SHOPS);
    await callApi(createScan, { body: { kind: "auto", target } }, this.#world.caller()).then(
      ({ id }) => this.expect(id),
      (error: unknown) => this.#refusals.push(error instanceof ApiError ? error.code : String(error)),
    );
  };

  async isSettled(): Promise<boolean> {
    const waiting = { _id: { $in: this.accepted }, state: { $in: ["queued", "running"] } };
    return (await this.#world.db.collection<{ _id: string; state: string }>("scans").countDocuments(waiting)) === 0;
  }

  async count(): Promise<void> {
    const endings = [];
    for (const id of this.accepted) {
      const scan = await callApi(getScan, { params: { id } }, this.#world.caller()).catch(() => undefined);
      endings.push(scan?.state === "failed" ? scan.error.code : (scan?.state ?? "missing"));
    }
    // With no DNS, saying so is the true ending.
    const lost = endings.filter((ending) => ending !== "done" && ending !== "resolver-failed");
    verdict("Scans accepted", `${endings.length}: ${formatTally(endings)}`, endings.length > 0 && lost.length === 0);
    verdict(
      "Scans refused, of the steady load",
      formatTally(this.#refusals),
      !this.#refusals.includes("internal-error"),
    );
    const again = await this.#world.db.collection("scans").countDocuments({ attempts: { $gt: 1 } });
    verdict("Scans that were begun again", String(again), again > 0);
  }
}
