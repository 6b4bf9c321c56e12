import type { MongoClient, TopologyDescriptionChangedEvent } from "mongodb";

/** What the driver knows of the database's health, so that a request can be refused without waiting to find out. */
export class DatabaseWatch {
  #hasPrimary = true;
  #waiting = 0;

  constructor(client: MongoClient) {
    client.on("topologyDescriptionChanged", ({ newDescription }: TopologyDescriptionChangedEvent) => {
      this.#hasPrimary = [...newDescription.servers.values()].some(({ isWritable }) => isWritable);
    });
    client.on("connectionCheckOutStarted", () => this.#waiting++);
    client.on("connectionCheckedOut", () => this.#waiting--);
    client.on("connectionCheckOutFailed", () => this.#waiting--);
  }

  get hasPrimary(): boolean {
    return this.#hasPrimary;
  }

  /** Queries that have no connection yet, because all are in use. */
  get waiting(): number {
    return this.#waiting;
  }
}
