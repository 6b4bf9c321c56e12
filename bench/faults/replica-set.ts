import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { freePort } from "@watchpost/lab/listen";
import { MongoClient } from "mongodb";
import { need } from "../support/until.ts";

const NAME = "faults";

/** Three mongod processes, with MongoDB's own election timeout. */
export class ReplicaSet {
  readonly #folder: string;
  readonly #members = new Map<number, ChildProcess>();
  readonly #killAll = (): void => this.#members.forEach((member) => member.kill("SIGKILL"));

  constructor(folder: string) {
    this.#folder = folder;
    process.once("exit", this.#killAll);
  }

  get uri(): string {
    return `mongodb://${this.#hosts().join()}/watchpost?replicaSet=${NAME}`;
  }

  async start(): Promise<void> {
    for (let count = 0; count < 3; count++) await this.startMember(await freePort());
    const first = new MongoClient(`mongodb://${this.#hosts()[0]}/admin?directConnection=true`);
    const config = { _id: NAME, members: this.#hosts().map((host, _id) => ({ _id, host })) };
    await need("the replica set", () => first.db().command({ replSetInitiate: config })).finally(() => first.close());
  }

  async startMember(port: number): Promise<void> {
    const path = join(this.#folder, `mongod-${port}`);
    await mkdir(path, { recursive: true });
    const flags = [
      ["--dbpath", path, "--bind_ip", "127.0.0.1", "--port", String(port), "--nounixsocket", "--replSet", NAME],
      ["--oplogSize", "256", "--wiredTigerCacheSizeGB", "0.5", "--setParameter", "enableTestCommands=1"],
    ];
    this.#members.set(port, spawn("mongod", flags.flat(), { stdio: "ignore" }));
  }

  async killMember(port: number): Promise<void> {
    const member = this.#members.get(port);
    if (member?.kill("SIGKILL")) await once(member, "exit");
  }

  async stop(): Promise<void> {
    await Promise.all(this.#members.keys().map((port) => this.killMember(port)));
    process.off("exit", this.#killAll);
  }

  #hosts(): string[] {
    return [...this.#members.keys()].map((port) => `127.0.0.1:${port}`);
  }
}
