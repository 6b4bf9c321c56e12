import { setTimeout as sleep } from "node:timers/promises";
import { callApi } from "@watchpost/contracts/api/client";
import { listAssets } from "@watchpost/contracts/api/operations/assets";
import { createCheckoutSession } from "@watchpost/contracts/api/operations/checkout";
import { decidePartner, getPartnership, registerPartner } from "@watchpost/contracts/api/operations/partners";
import { makeDemoStaff } from "../../scripts/demo-staff.ts";
import { join, PASSWORD } from "../support/account.ts";
import { need } from "../support/until.ts";
import type { World } from "./world.ts";

export const PRICE_PENCE = 420;
export const PERCENT = 20;
const TYPING_MS = 3000;

export interface Customer {
  email: string;
  cookie: string;
  domain: string;
}

/** A customer whose plan has begun. */
export type Shopkeeper = Customer & { assetId: string };

export async function awaitFirstReport({ caller }: World, customer: Customer): Promise<Shopkeeper> {
  const { id: assetId } = await need("a first report", async () =>
    (await callApi(listAssets, {}, caller(customer.cookie))).assets.find(
      ({ grade, isChecking }) => grade && !isChecking,
    ),
  );
  return { ...customer, assetId };
}

/** An account, whose owner has a sound site. */
export async function newCustomer({ lab, secrets, caller }: World, name: string): Promise<Customer> {
  const domain = `${name}.test`;
  const email = `owner.${name}@mail.test`;
  lab.add({ domain });
  const cookie = await join(caller().origin, email, lab.postOffice.inbox);
  for (const secret of [email, PASSWORD, /session_token=([^.;]+)/.exec(cookie)?.[1] ?? cookie]) secrets.add(secret);
  return { email, cookie, domain };
}

/** Gives the referral code of a partner whom an admin has approved. */
export async function newPartner(world: World): Promise<string> {
  const [{ cookie }, admin] = await Promise.all([
    newCustomer(world, "partner"),
    makeDemoStaff(world.urls["bff-1"], "admin", world.env),
  ]);
  const details = { fullName: "Partner", phone: "07700 900321", address: "1 Sample Street" };
  const application = { ...details, compensation: "commission" as const, products: ["website" as const] };
  const { code } = await callApi(registerPartner, { body: application }, world.caller(cookie));
  const { partner } = await callApi(getPartnership, {}, world.caller(cookie));
  const body = { status: "approved" as const, terms: { percent: PERCENT, months: 12 } };
  await callApi(decidePartner, { params: { id: partner?.id ?? "" }, body }, world.caller(admin.cookie));
  return code;
}

/** Tries until there is a checkout page, and pays there. The buyer never comes back, so only events tell of it. */
export async function buy(world: World, { cookie, domain }: Customer, referralCode: string): Promise<void> {
  const body = { planId: "website.starter" as const, targets: [domain], referralCode };
  const order = (): Promise<{ url: string }> => callApi(createCheckoutSession, { body }, world.caller(cookie));
  const { url } = await need("a checkout page", order, 120_000, 3000);
  await sleep(TYPING_MS);
  world.lab.stripe.controls.pay(url);
}
