import { page, redirect } from "@watchpost/lab/site";
import { useDeployment } from "./support/deployment.ts";
import { codeIn, personAt, findRow } from "./support/person.ts";
import { staffAt } from "./support/staff.ts";

const deployment = useDeployment();
const DAY_MS = 86_400_000;
const FILE = "/.well-known/watchpost-verification.txt";
const NO_COPIES = { status: "pass", summary: expect.stringContaining("no other account") };
const countDays = ({ provenAt, expiresAt }) => Math.round((Date.parse(expiresAt) - Date.parse(provenAt)) / DAY_MS);
const otherThan = (code) => (code === "000000" ? "000001" : "000000");

async function signedIn(settings, worker = false) {
  const bff = await deployment.start({ settings, worker });
  return { bff, owner: await personAt(bff, deployment.lab).join() };
}

describe.each([
  ["email", "coded@shop.test", 365],
  ["phone", "+447700900321", 90],
])("a code sent to a target of kind %s", (kind, target, days) => {
  const isMailed = kind === "email";
  const ask = async (owner) => {
    deployment.lab.people.codes.clear();
    const challenge = await owner.challenge(kind, target);
    return {
      challenge,
      code: codeIn(await (isMailed ? owner.mail(target) : deployment.lab.people.texts.take(target))),
    };
  };

  test("proves it once, for its own account alone, and a wrong one says so", async () => {
    const { bff, owner } = await signedIn({}, isMailed);
    const { challenge, code } = await ask(owner);
    expect(
      JSON.stringify([
        challenge,
        await bff.services.db.collection("challenges").findOne({}, { projection: { secret: 1 } }),
      ]),
    ).not.toContain(code);
    expect((await (await personAt(bff, deployment.lab).join()).finish(challenge, code)).status).toBe(410);
    expect(await owner.finish(challenge, otherThan(code))).toMatchObject({
      code: "wrong-code",
      detail: "That code is wrong. You have 4 tries left.",
    });

    const proof = await owner.finish(challenge, ` ${code.slice(0, 3)} ${code.slice(3)}\n`);
    expect(proof.target).toEqual(target);
    expect(countDays(proof)).toEqual(days);
    expect((await owner.finish(challenge, code)).status).toBe(410);
  });

  test("is spent after five guesses, even when they come together", async () => {
    const { owner } = await signedIn({}, isMailed);
    const { challenge, code } = await ask(owner);
    const guesses = await Promise.all(Array.from({ length: 8 }, () => owner.finish(challenge, otherThan(code))));
    expect(guesses.filter((guess) => guess.code === "wrong-code")).toHaveLength(5);
    expect((await owner.finish(challenge, code)).code).toBe("too-many-guesses");
    expect((await owner.get("/proofs")).proofs).toEqual([]);
  });

  test("says so when it has expired, and only so many are sent", async () => {
    const { bff, owner } = await signedIn({ LIMIT_MESSAGES_PER_RECIPIENT: "1" }, isMailed);
    const { challenge, code } = await ask(owner);
    await bff.services.db.collection("challenges").updateOne({}, { $set: { expiresAt: new Date() } });
    expect((await owner.finish(challenge, code)).detail).toMatch(/has expired/);
    expect((await (await personAt(bff, deployment.lab).join()).challenge(kind, target)).detail).toMatch(
      /1 messages an hour to one recipient/,
    );
  });
});

test.each([
  ["020 7946 0123", {}, /only to a mobile/],
  ["+1 202 555 0143", {}, /United States/],
  ["07700 900123", { TWILIO_VERIFY_SERVICE_SID: "" }, /not set up to send texts/],
])("no code is texted to %s with %j", async (number, settings, detail) => {
  const { owner } = await signedIn(settings);
  const sent = deployment.lab.people.texts.all.length;
  expect(await owner.challenge("phone", number)).toMatchObject({
    status: 422,
    code: "cannot-prove",
    detail: expect.stringMatching(detail),
  });
  expect(deployment.lab.people.texts.all).toHaveLength(sent);
});

test("an outage at the provider costs no guess, and a code that it has forgotten has expired", async () => {
  const { people } = deployment.lab;
  const { owner } = await signedIn({ LIMIT_CODE_GUESSES: "1" });
  const challenge = await owner.challenge("phone", "+447700900322");
  people.throttled.set("verify.lab.test", 0);
  expect((await owner.finish(challenge, "123456")).status).toBe(503);
  expect((await owner.challenge("phone", "+447700900323")).detail).toMatch(/^No code was sent.*quota/);
  people.throttled.clear();
  people.codes.clear();
  expect((await owner.finish(challenge, "123456")).code).toBe("expired-code");
});

test("a site is proven by a record, a file or a tag in its head, and by nothing that a stranger could plant", async () => {
  const { owner } = await signedIn({ LIMIT_SCANS_PER_ACCOUNT: "100" });
  const tag = (code) => `<meta name="watchpost-verification" content="${code}">`;
  const ways = {
    record: [true, (code) => ({ dns: { "_watchpost TXT": [code] } })],
    file: [true, (code) => ({ pages: { [FILE]: { body: `\ufeff${code}\r\n` } } })],
    tag: [true, (code) => ({ body: page("", tag(code)) })],
    www: [
      true,
      (code) => ({
        body: page("", tag(code)),
        pages: { "https://www.proven.test/": {}, "/": redirect("https://www.proven.test/") },
      }),
    ],
    comment: [false, (code) => ({ body: page(tag(code)) })],
    mention: [false, (code) => ({ pages: { [FILE]: { body: page(code) } } })],
    untrusted: [false, (code) => ({ certificate: "untrusted", body: page("", tag(code)) })],
    elsewhere: [false, () => ({ pages: { [FILE]: redirect("https://other.test/code") } })],
  };
  for (const [way, [isProof, publish]] of Object.entries(ways)) {
    deployment.lab.add({ domain: "proven.test", dns: { "_watchpost TXT": ["an old code"] } });
    const challenge = await owner.challenge("website", "proven.test/basket");
    const code = challenge.snippets[0].value;
    expect((await owner.challenge("website", "proven.test")).snippets).toEqual(challenge.snippets);
    deployment.lab.add(
      { domain: "proven.test", ...publish(code) },
      { domain: "other.test", pages: { "/code": { body: code } } },
    );
    const { status } = await owner.finish(challenge);
    expect({ way, status }).toEqual({ way, status: isProof ? 200 : 422 });
  }
  expect((await owner.get("/proofs")).proofs).toMatchObject([{ kind: "website", target: "proven.test" }]);
});

test.each([
  ["github", "github", "biography"],
  ["bluesky", "bluesky", "biography.bsky.social"],
  ["mastodon", "mastodon:mastodon.lab.test", "biography"],
  ["youtube", "youtube", "biography"],
])("a handle is proven by a code in its bio on %s, which is read afresh each time", async (platform, place, handle) => {
  const { owner } = await signedIn({}, true);
  const challenge = await owner.challenge("social", "@biography", place);
  expect((await owner.finish(challenge)).detail).toMatch(/has no account called/);
  const profile = { platform, handle, bio: "Bread" };
  deployment.lab.people.profiles.push(profile);
  expect((await owner.finish(challenge)).detail).toMatch(/not in the bio/);
  profile.bio = `Bread & ${challenge.snippets[0].value}`;
  expect(await owner.finish(challenge)).toMatchObject({ target: "biography", place: { id: place } });
  expect(findRow(await owner.scan("@biography"), "handle-impersonators")).toMatchObject(NO_COPIES);
});

test("an account that was made since the last scan is compared as soon as it is proven", async () => {
  const { owner } = await signedIn({}, true);
  for (const platform of ["github", "youtube"]) {
    const challenge = await owner.challenge("social", "@newcomer", platform);
    deployment.lab.people.profiles.push({ platform, handle: "newcomer", bio: challenge.snippets[0].value });
    await owner.finish(challenge);
    expect(findRow(await owner.scan("@newcomer"), "handle-impersonators")).toMatchObject(NO_COPIES);
  }
});

test("a handle cannot be proven where we cannot read a bio", async () => {
  const { owner } = await signedIn();
  expect(await owner.challenge("social", "instagram.com/shop", "instagram")).toMatchObject({
    code: "cannot-prove",
    detail: expect.stringContaining("github, bluesky"),
  });
});

describe("opting out", () => {
  let bff;
  const isRefused = (host) => bff.services.optOuts.covers(host);

  async function joinWithProof(host) {
    const holder = await personAt(bff, deployment.lab).join();
    await bff.services.proofs.grant({ userId: holder.id, kind: "website", target: host, place: "" }, 1);
    const set = (site, isOptedOut) => holder.put("/account/opt-outs", { site, isOptedOut });
    return { ...holder, optOut: (site) => set(site, true), lift: (site) => set(site, false) };
  }

  beforeEach(async () => void (bff = await deployment.start({ worker: false })));

  test("an opt-out of www covers the bare name, and no other name that its proof does not reach", async () => {
    const holder = await joinWithProof("www.shop.test");
    await holder.optOut("www.shop.test");
    await (await joinWithProof("www.github.io")).optOut("www.github.io");

    expect((await holder.post("/scans", { kind: "website", target: "shop.test" })).code).toBe("opted-out");
    expect(await isRefused("tenant.shop.test")).toBe(false);
    expect(await isRefused("github.io")).toBe(false);

    expect((await holder.lift("shop.test")).status).toBe(200);
    expect(await isRefused("www.shop.test")).toBe(false);
  });

  test.each(["shop.test", "www.shop.test"])(
    "lifting %s lifts both names, for its owner and for staff",
    async (name) => {
      const holder = await joinWithProof("shop.test");
      const admin = await staffAt(bff, deployment.lab);
      const liftAsStaff = async () => {
        const { rows } = await admin.get("/staff/opt-outs");
        return admin.call("DELETE", `/staff/opt-outs/${rows.find(({ host }) => host === name).id}`);
      };

      for (const lift of [() => holder.lift(name), liftAsStaff]) {
        await holder.optOut("shop.test");
        await holder.optOut("www.shop.test");
        expect((await lift()).status).toBe(200);
        expect(await isRefused("shop.test")).toBe(false);
        expect(await isRefused("www.shop.test")).toBe(false);
      }
    },
  );

  test("a lift that another request would still overrule is refused, and names that request", async () => {
    const owner = await joinWithProof("shop.test");
    const agency = await joinWithProof("www.shop.test");
    await owner.optOut("shop.test");
    await owner.optOut("blog.shop.test");
    await agency.optOut("www.shop.test");

    const refusal = { status: 409, detail: expect.stringContaining("the request for shop.test") };
    expect(await owner.lift("blog.shop.test")).toMatchObject(refusal);
    expect(await agency.lift("www.shop.test")).toMatchObject(refusal);
    expect((await owner.get("/account/opt-outs")).optOuts).toHaveLength(2);
  });
});
