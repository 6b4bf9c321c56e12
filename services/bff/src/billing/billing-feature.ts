import type { Feature } from "../accounts/feature.ts";
import { repeatEvery } from "../platform/repeat.ts";
import { AgreementStore } from "./agreement-store.ts";
import { addBasketRoutes } from "./baskets/basket-routes.ts";
import { BasketStore } from "./baskets/basket-store.ts";
import { billingJobs } from "./billing-jobs.ts";
import { BillingLock } from "./billing-lock.ts";
import { billingUserData } from "./billing-user-data.ts";
import { Ledger } from "./commission/ledger.ts";
import { Coverage } from "./coverage.ts";
import { CustomerStore } from "./customer-store.ts";
import { EventStore } from "./event-store.ts";
import type { BelowBilling, BillingStores } from "./needs.ts";
import { OrderStore } from "./order-store.ts";
import { ReceiptStore } from "./receipt-store.ts";
import { Refunds } from "./refunds.ts";
import { addStripeKeyRoutes } from "./stripe/key-routes.ts";
import { StripeKeyring } from "./stripe/keys.ts";
import { WebhookHealthStore } from "./webhook-health.ts";
import { addWebhookRoute } from "./webhook-route.ts";

/** How soon every process uses keys that an admin has stored through one of them. */
const KEYS_REFRESH_MS = 5000;

export interface BillingParts extends BillingStores {
  billingLock: BillingLock;
  refunds: Refunds;
}

export function billingFeature(below: BelowBilling): Feature<BillingParts> {
  const { db, keyring, settings, jobs, log } = below;
  const stripeKeys = new StripeKeyring(db, keyring, settings.billing);
  const customers = new CustomerStore(db);
  const receipts = new ReceiptStore(db);
  const agreements = new AgreementStore(db, receipts, jobs);
  const stores = {
    stripeKeys,
    customers,
    receipts,
    agreements,
    baskets: new BasketStore(below),
    orders: new OrderStore(below),
    ledger: new Ledger(db, receipts, settings.billing.commission.holdDays),
    stripeEvents: new EventStore(db),
    webhookHealth: new WebhookHealthStore(db, stripeKeys),
    coverage: new Coverage(customers, agreements, settings.limits.freeSeats),
  };
  const billingLock = new BillingLock({ ...below, ...stores });
  const parts = { ...stores, billingLock, refunds: new Refunds(billingLock, receipts) };
  const reportUnreadKeys = (error: unknown): void =>
    log.error({ err: error }, "Stripe's stored keys could not be read");

  return {
    parts,
    async start() {
      await stripeKeys.refresh().catch(reportUnreadKeys);
      return repeatEvery(KEYS_REFRESH_MS, () => stripeKeys.refresh(), reportUnreadKeys);
    },
    routes: {
      async open(app) {
        addBasketRoutes(app, { ...below, ...parts });
        addStripeKeyRoutes(app, { ...below, ...parts });
        await addWebhookRoute(app, { ...below, ...parts });
      },
    },
    jobs: billingJobs(parts),
    userData: billingUserData(parts),
  };
}
