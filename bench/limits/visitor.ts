import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { getViewer } from "@watchpost/contracts/api/operations/session";
import type { Report } from "@watchpost/contracts/report";
import { scanSchema } from "@watchpost/contracts/scan";
import { viewerSchema } from "@watchpost/contracts/viewer";
import type { Lab } from "@watchpost/lab/lab";
import * as z from "zod/mini";

export const PASSWORD = "correct horse battery";
let count = 0;

export interface Answer {
  status: number;
  body: Record<string, unknown>;
}

/** One browser with its cookies. The bench stands as a trusted proxy, so that each has an address to be throttled by. */
export class Visitor {
  readonly email = `person${++count}@shop.test`;
  readonly #address = `2001:db8:${count}::1`;
  readonly #cookies: Map<string, string>;
  readonly #url: string;
  /** The page that its requests come from. */
  origin: string;

  constructor(url: string, cookies = new Map<string, string>()) {
    this.#url = url;
    this.origin = url;
    this.#cookies = cookies;
  }

  /** The same browser at another address. */
  elsewhere(): Visitor {
    return new Visitor(this.#url, this.#cookies);
  }

  /** With no body it is a GET. A Blob is sent as it is, and anything else as JSON. */
  async request(path: string, body?: object, method = body ? "POST" : "GET"): Promise<Response> {
    const isFile = body instanceof Blob;
    const reply = await fetch(`${this.#url}/api/v1/${path}`, {
      method,
      headers: {
        origin: this.origin,
        cookie: [...this.#cookies].map((pair) => pair.join("=")).join("; "),
        "x-forwarded-for": this.#address,
        ...(body && { "content-type": isFile ? body.type : "application/json" }),
      },
      ...(body && { body: isFile ? body : JSON.stringify(body) }),
    });
    for (const line of reply.headers.getSetCookie()) {
      const [, name = "", value = ""] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      this.#cookies.set(name, value);
    }
    return reply;
  }

  async send(...request: Parameters<Visitor["request"]>): Promise<Answer> {
    const reply = await this.request(...request);
    return { status: reply.status, body: JSON.parse((await reply.text()) || "{}") };
  }

  async findWorkspaceId(): Promise<string> {
    return z.object({ viewer: viewerSchema }).parse((await this.send(getViewer.path.replace("/api/v1/", ""))).body)
      .viewer.workspace.id;
  }

  startScan(target: string): Promise<Answer> {
    return this.send("scans", { kind: "auto", target });
  }

  async awaitReport(started: Answer): Promise<Report> {
    assert.equal(started.status, 202, String(started.body.detail));
    for (; ; await sleep(100)) {
      const scan = scanSchema.parse((await this.send(`scans/${String(started.body.id)}`)).body);
      assert.notEqual(scan.state, "failed");
      if (scan.state === "done" && scan.standing?.personal !== "running") return scan.report;
    }
  }

  async scan(target: string): Promise<Report> {
    return this.awaitReport(await this.startScan(target));
  }

  async join({ postOffice }: Lab): Promise<this> {
    const { email } = this;
    await this.send("auth/sign-up", { name: "Owner", email, password: PASSWORD, acceptsTerms: true, isSixteen: true });
    const token = /#token=([\w.-]+)/.exec((await postOffice.inbox.take(email)).text)?.[1];
    assert.equal((await this.send("auth/confirm", { token })).status, 200);
    return this;
  }

  askForCode(target: string): Promise<Answer> {
    return this.send("proofs/challenges", { kind: target.includes("@") ? "email" : "phone", target });
  }

  giveCode(challenge: Answer, code: string): Promise<Answer> {
    return this.send(`proofs/challenges/${String(challenge.body.id)}`, { code });
  }
}

export function asFile(bytes: Buffer | string): Blob {
  return new Blob([Buffer.from(bytes)], { type: "application/octet-stream" });
}
