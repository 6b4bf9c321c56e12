import { setTimeout as sleep } from "node:timers/promises";
import type { StoredAsset } from "@watchpost/bff/assets/asset-store";
import { callApi } from "@watchpost/contracts/api/client";
import { signUp } from "@watchpost/contracts/api/operations/sign-up";
import type { Db } from "mongodb";

export const PASSWORD = "correct horse battery";

/** What `callApi` needs to act as one browser. */
export interface Caller {
  origin: string;
  headers: { origin: string; cookie: string };
}

interface Inbox {
  take: (to: string) => Promise<{ text: string }>;
}

export function tokenIn(text: string): string {
  return /#token=([\w.-]+)/.exec(text)?.[1] ?? "";
}

/** Makes a request whose reply sets cookies, and gives the browser that then has them. */
export async function signedInBy(origin: string, path: string, body: object, cookie = ""): Promise<Caller> {
  const headers = { origin, cookie, "content-type": "application/json" };
  const reply = await fetch(`${origin}/api/v1/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${path} gave ${reply.status}: ${await reply.text()}`);
  const pairs = reply.headers.getSetCookie().map((line) => line.split(";")[0]);
  return { origin, headers: { origin, cookie: pairs.join("; ") } };
}

export async function join(origin: string, email: string, inbox: Inbox): Promise<Caller> {
  const body = { name: "Owner", email, password: PASSWORD, acceptsTerms: true, isSixteen: true } as const;
  await callApi(signUp, { body }, { origin });
  return signedInBy(origin, "auth/confirm", { token: tokenIn((await inbox.take(email)).text) });
}

/** An asset that the product itself has checked, for a benchmark to copy. */
export async function firstChecked(db: Db): Promise<StoredAsset> {
  const isChecked = { verdict: { $exists: true }, askedAt: { $exists: false } };
  for (;;) {
    const asset = await db.collection<StoredAsset>("assets").findOne(isChecked);
    if (asset) return asset;
    await sleep(100);
  }
}
