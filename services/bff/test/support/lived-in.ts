import { totp } from "@watchpost/lab/authenticator";
import { lookAfterClient } from "./lived-in-agency.ts";
import { PASSWORD, personAt } from "./person.ts";
import { partnerAt, staffAt } from "./staff.ts";
import { NO_POLICY } from "./watching.ts";

/** Signs in again, with the second factor where there is one. */
async function signInAgain(bff, lab, { email, secret, door = "/auth" }) {
  const person = personAt(bff, lab, email);
  // A code works once, and a test cannot wait for the app's next.
  for (const name of ["verifications", "staffVerifications"])
    await bff.services.db.collection(name).deleteMany({ value: "used" });
  await person.post(`${door}/sign-in`, { email, password: PASSWORD });
  if (secret) await person.post(`${door}/second-factor`, { code: totp(secret) });
  return person;
}

/** A share of uptime runs up to the present, and so moves with the clock. Incidents stay as they are. */
function withoutPresent(path, reply) {
  if (/^\/status\/|\/uptime$/.test(path)) return { status: reply.status, incidents: reply.incidents };
  return JSON.parse(JSON.stringify(reply), (name, value) => (name === "uptime" ? undefined : value));
}

/** What each of `readers` is shown at each of their paths. */
export async function readShown(bff, lab, readers) {
  const shown = {};
  for (const [who, reader] of Object.entries(readers)) {
    const person = reader.email ? await signInAgain(bff, lab, reader) : personAt(bff, lab);
    for (const path of reader.paths) shown[`${who} ${path}`] = withoutPresent(path, await person.get(path));
  }
  return shown;
}

/** Uses a little of everything that is stored, and gives who can read it back, and where. */
export async function liveIn(world) {
  const { buyer, shop, lab } = world;
  const admin = await staffAt(shop.bff, lab);
  const partner = await partnerAt(shop.bff, lab, admin);
  await admin.put("/staff/stripe", { publishableKey: "pk_test_kept" });

  lab.add({ domain: "kept.test", ...NO_POLICY });
  lab.people.breaches.set(buyer.email, [{ name: "Secret Forum", holds: ["Passwords"] }]);
  await buyer.prove(buyer.email);
  await buyer.buy("website.growth", { targets: ["kept.test"], referralCode: partner.code });
  const [mailbox] = await world.watch("email.basic", [buyer.email]);
  const [site] = (await buyer.get("/assets?kind=website")).assets;
  await world.hook();
  lab.add({ domain: "kept.test" });
  await world.checkAgain(site.id);
  await world.proveSite("kept.test");
  await world.checkDeep(site.id);
  const certificate = await buyer.post(`/assets/${site.id}/certificates`);
  const agency = await lookAfterClient(world, site.id, "kept.test");
  const scan = await buyer.scan(buyer.email);
  await buyer.answer(scan.id, "dkim-selector", "private");
  await buyer.settled(scan.id);
  const link = await buyer.post("/workspace/links", { label: "A client" });
  await buyer.post("/enquiries", { name: "Test Account", email: buyer.email, message: "About an invoice" });
  await buyer.put("/account/review", { name: "A shop", stars: 4, text: "It found a missing header." });
  await admin.post(`/staff/partners/${partner.partnerId}/ledger`, { type: "agreed-pay", pence: 500, reference: "One" });
  const secret = new URL((await buyer.post("/account/second-factor", { password: PASSWORD })).uri).searchParams.get(
    "secret",
  );
  await buyer.post("/account/second-factor/confirmation", { code: totp(secret) });
  const anonymous = await personAt(shop.bff, lab).scan("kept.test");
  await world.settle();
  await buyer.subjects();

  const partnerPath = `/staff/partners/${partner.partnerId}`;
  return {
    visitor: {
      paths: [
        `/scans/${anonymous.id}`,
        `/certificates/${certificate.id}`,
        `/shared-reports/${link.url.split(/[/#=]/).at(-1)}`,
        ...agency.visitor,
      ],
    },
    buyer: {
      email: buyer.email,
      secret,
      paths: [
        ["/account", "/account/review", "/workspace", "/workspace/access", "/proofs", "/billing", "/alerts"],
        [`/scans/${scan.id}`, `/assets/${site.id}`, `/assets/${site.id}/history`, `/assets/${mailbox.id}`],
        agency.buyer,
      ].flat(),
    },
    partner: { email: partner.email, paths: ["/partner"] },
    admin: {
      email: admin.email,
      secret: admin.secret,
      door: "/staff-auth",
      paths: [
        `${partnerPath}/ledger`,
        `${partnerPath}/payout-details`,
        "/staff/enquiries",
        "/staff/audit?search=agreed",
      ],
    },
  };
}
