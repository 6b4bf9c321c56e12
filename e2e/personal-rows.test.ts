import { codeIn } from "../services/bff/test/support/person.ts";
import { button, newAccount, signUpHere } from "./support/account.ts";
import { faultsOf, headlineOfReport, startScan, useSite } from "./support/browser.ts";

const site = useSite();
const textOf = (page) => page.locator("main").textContent();
const choose = (page, question, answer) =>
  page.getByRole("radiogroup", { name: question }).getByLabel(answer, { exact: true }).check();

async function enterCode(page, message) {
  await page.getByLabel("The code").fill(codeIn(await message));
  await button(page, "Confirm the code").click();
}

async function publishCode(page, publish) {
  publish(
    await page
      .locator("pre", { hasText: /^watchpost-/ })
      .first()
      .textContent(),
  );
  await button(page, "Check for the code").click();
}

const KINDS = [
  {
    target: "sales@garage.test",
    look: { colorScheme: "light", viewport: { width: 1280, height: 800 } },
    secret: "Sample Forum",
    async prove(page, { postOffice }) {
      await button(page, "E-mail me a code").click();
      await enterCode(page, postOffice.inbox.take("sales@garage.test"));
    },
    answer: [/leak at Sample Forum/, "Dealt with", "You told us that you have dealt with it"],
  },
  {
    target: "07700 900456",
    look: { colorScheme: "dark", viewport: { width: 360, height: 800 } },
    secret: "moved to a new SIM",
    async prove(page, { people }) {
      await button(page, "Text me a code").click();
      await enterCode(page, people.texts.take("+447700900456"));
    },
    answer: [/new SIM on/, "No", "Critical threats detected"],
  },
  {
    target: "@samplebakery",
    look: { colorScheme: "light", viewport: { width: 360, height: 800 } },
    secret: "Possible impersonation",
    async prove(page, { people }) {
      await page.getByLabel("Where is your account?").selectOption("YouTube");
      await button(page, "Get a code for my bio").click();
      await publishCode(page, (code) => (people.profileOn("youtube", "samplebakery").bio += ` ${code}`));
    },
    answer: [/@prize-desk on YouTube/, "Yes, it poses as me", "You have confirmed that @prize-desk"],
  },
];

test.each(KINDS)(
  "the holder of $target scans, signs up, proves it and sees private rows, and another account does not",
  async ({ target, look, secret, prove, answer: [question, choice, result] }) => {
    const page = await site.newPage(look);
    const shows = (text) => page.locator("main", { hasText: text }).waitFor();
    await startScan(page, target);
    await headlineOfReport(page);
    const [address, before] = [page.url(), await textOf(page)];
    expect([before.includes(secret), await faultsOf(page)]).toEqual([false, []]);

    await page.getByRole("link", { name: "Create a free account" }).click();
    await signUpHere(site, page);
    await prove(page, site.world.lab);
    await shows(secret);
    await choose(page, question, choice);
    await shows(result);
    await page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))");
    expect([page.url(), await faultsOf(page)]).toEqual([address, []]);

    await button(page, "Scan again").click();
    await page.waitForURL((url) => url.href !== address);
    await shows(result);

    const other = await newAccount(site);
    await other.page.goto(address);
    await other.page.getByRole("heading", { name: /^Is this your/ }).waitFor();
    const seen = await textOf(other.page);
    expect([secret, result, "Questions for you"].filter((text) => seen.includes(text))).toEqual([]);

    await page.getByRole("link", { name: "Account", exact: true }).click();
    // A request can be on its way as the session ends.
    site.expectErrors(/status of 401/);
    await button(page, "Sign out").click();
    await page.getByRole("heading", { name: "Sign in" }).waitFor();
    await page.goBack();
    await page.getByRole("heading", { name: /^Is this your/ }).waitFor();
    expect(await textOf(page)).not.toContain(result);
  },
);

test("a visitor with no account gets a phone grade from the questionnaire, which says what it rests on", async () => {
  const page = await site.newPage();
  await startScan(page, "07700 900123");
  await page.getByRole("link", { name: "Your answers can add to them." }).click();
  for (const group of await page.locator("main").getByRole("radiogroup").all()) await group.getByLabel("Yes").check();
  await page.getByText("8 of 8 answered").waitFor();
  await page.reload();
  expect([await headlineOfReport(page), await textOf(page)]).toEqual([
    "2 problems to fix",
    expect.stringContaining("rests on 8 self-reported answers"),
  ]);
});

test("an owner names a DKIM selector, proves the domain, runs the relay test, and then revokes the proof", async () => {
  site.expectErrors(/status of 422/);
  const { page } = await newAccount(site);
  await startScan(page, "office@garage.test");
  await page.getByLabel("Your answer").fill("shop");
  await button(page, "Check it").click();
  await page.locator("main", { hasText: "shop has only 1024 bits" }).waitFor();

  await button(page, "Prove the domain first").click();
  await button(page, "Get a code to publish").click();
  await button(page, "Check for the code").click();
  await page.getByRole("alert").filter({ hasText: "We did not find the code" }).waitFor();
  expect(await faultsOf(page)).toEqual([]);
  await publishCode(page, (code) => site.world.lab.zone.set("_watchpost.garage.test", "TXT", [code]));
  await choose(page, /passes on strangers' mail/, "Run the test");
  await page.getByRole("heading", { name: "Critical threats detected" }).waitFor();

  const report = page.url();
  await page.goto("/account?tab=proofs");
  await button(page, "Revoke garage.test").click();
  await button(page, "Revoke the proof").click();
  await page.getByText("Nothing yet.").waitFor();
  await page.goto(report);
  expect(await headlineOfReport(page)).toBe("1 problem to fix");
});
