import { expectAccessible } from "./support/accessibility.ts";
import { expect, HAS_EMAIL_ASSETS, PAYS, SMALL_AND_DARK, test } from "./support/fixtures.ts";
import { lab } from "./support/lab.ts";
import { button, fact, heading, headline, link } from "./support/locators.ts";
import { callApi } from "./support/site.ts";
import {
  download,
  openTab,
  payOnStripe,
  press,
  publishProof,
  selectPlan,
  startScan,
  waitForReport,
} from "./support/steps.ts";

test(
  "a customer pays, activates, fixes a finding and gets a certificate that anyone can verify",
  { lock: PAYS },
  async ({ newPage, newCustomer }) => {
    const weak = { domain: "florist.test", dns: { "_dmarc TXT": ["v=DMARC1; p=none"] } };
    await lab.addSites({ ...weak, headers: { "content-security-policy": null } });
    const { page } = await newCustomer();
    await page.goto("/website-protection-plans?website=florist.test");
    await selectPlan(page, "Starter Shield");
    await payOnStripe(page, "£4.20");
    await link(page, "Follow the activation").click();
    await expect(heading(page, "Starter Shield is active")).toBeVisible();
    await expect(link(page, "Fix Issues")).toBeVisible();
    await expectAccessible(page);

    await link(page, "Fix Issues").click();
    await expect(page.getByText("0 of 3 verified fixed")).toBeVisible();
    await press(page, "Check again (Content Security Policy)");
    await expect(page.getByText("Checking now")).toBeVisible();
    await expect(page.getByText("Checking now")).toBeHidden();
    await expect(page.getByText("0 of 3 verified fixed")).toBeVisible();
    const policy = /set \$script_policy "(.+?)"/.exec(await page.locator("main").textContent())[1];
    await lab.addSites({ ...weak, headers: { "content-security-policy": policy } });
    await press(page, "Check again (Content Security Policy)");
    await expect(page.getByText("2 of 3 verified fixed")).toBeVisible();
    await expectAccessible(page);

    await press(page, "Prove control");
    await press(page, "Get a code to publish");
    await publishProof(page, "florist.test");
    await expect(page.getByText("You have proven this site")).toBeVisible();
    await expectAccessible(page);
    await link(page, "History and certificate").click();
    await press(page, "Run the scan that it needs");
    await expect(fact(page, "Last scan")).toContainText("Owner's scan", { timeout: 30_000 });
    await press(page, "Issue a certificate");
    const { name, text } = await download(page, button(page, "Download Certificate"));
    expect(name).toBe("protection-certificate-florist.test.txt");
    await expect(fact(page, "Status")).toHaveText("Monitored");
    await expectAccessible(page);

    const stranger = await newPage(SMALL_AND_DARK);
    const url = /Verify it at (\S+)/.exec(text)[1];
    const expectVerdict = async (words) => {
      await stranger.goto(url);
      await expect(heading(stranger, words)).toBeVisible();
      await expectAccessible(stranger);
    };
    await expectVerdict("This certificate is valid");
    await expect(fact(stranger, "Depth")).toContainText("Owner's scan of 1 page");
    await expect(fact(stranger, "Still open then")).toHaveText("1 of 20 checks");
    for (const [copy, verdict] of [
      [text, "That copy is the same"],
      [text.replace(/Grade: .+/, "Grade: A+, 100 of 100"), "That copy has been altered"],
    ]) {
      const file = { name: "copy.txt", mimeType: "text/plain", buffer: Buffer.from(copy) };
      await stranger.getByLabel("Its text file").setInputFiles(file);
      await press(stranger, "Check the copy");
      await expect(stranger.getByText(verdict)).toBeVisible();
    }

    // Nothing that a visitor can do makes the server say either of these. Its own tests show when it does.
    for (const state of ["altered", "expired"]) {
      const answer = async (route) => route.fulfill({ json: { ...(await (await route.fetch()).json()), state } });
      await stranger.route("**/api/v1/certificates/*", answer, { times: 1 });
      await expectVerdict(new RegExp(`This certificate has (?:been )?${state}`));
    }
    await press(page, "Revoke");
    await press(page, "Revoke it");
    await expect(button(page, "Issue a certificate")).toBeVisible();
    await expectVerdict("This certificate has been revoked");
  },
);

test(
  "an agency uploads its clients' sites, labels them, shares one label's report and revokes the link",
  { lock: PAYS },
  async ({ newPage, newCustomer, browserErrors }) => {
    browserErrors.allowStatus(404, "/shared-reports/[^/]+");
    const { page } = await newCustomer({ permissions: ["clipboard-read", "clipboard-write"] });
    await page.goto("/website-protection-plans?website=bakery.test");
    await selectPlan(page, "Growth Guard");
    await payOnStripe(page, "£42");
    await link(page, "View Dashboard").click();
    await press(page, "Bulk Upload");
    const buffer = Buffer.from("Site\ngarage.test\ntakeaway.test\nbakery.test\n");
    await page.getByLabel("A file").setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer });
    await press(page, "Preview the list");
    await page.getByLabel("Client (optional)").fill("High Street");
    await expectAccessible(page);
    await press(page, "Add 2 websites");
    await expect(page.locator("li:has(button):first-child", { hasText: "takeaway.test" })).toBeVisible();
    await expect(page.locator("[aria-busy=true]").first()).toBeHidden();
    await expectAccessible(page);
    await page.getByLabel("Search").fill("GARAGE");
    await expect(page.getByText("1 asset, worst first.")).toBeVisible();

    await openTab(page, "Alerts");
    await expect(page.getByText("A test alert from Watchpost")).toBeVisible();
    await expectAccessible(page);
    await openTab(page, "Settings");
    await press(page, "New link", "Make the link", "Copy link");
    await expectAccessible(page);
    const client = await newPage(SMALL_AND_DARK);
    await client.goto(await page.evaluate("navigator.clipboard.readText()"));
    await expect(client.getByText("garage.test")).toBeVisible();
    await expect(client.getByText("bakery.test")).toHaveCount(0);
    await expectAccessible(client);
    await press(page, "Revoke");
    await expect(button(page, "Revoke")).toBeHidden();
    await client.reload();
    await expect(heading(client, "Report not found")).toBeVisible();
    await expect(client.getByText("garage.test")).toHaveCount(0);
  },
);

test(
  "a profile shows what is stored, whatever its link says: free, not found or payment failed",
  { lock: [PAYS, HAS_EMAIL_ASSETS] },
  async ({ newCustomer }) => {
    const { page } = await newCustomer(SMALL_AND_DARK);
    await page.goto("/dashboard");
    await press(page, "Add Asset");
    await page.getByLabel("Website, e-mail address").fill("07700 900123");
    await press(page, "Add it");
    await expect(page.getByText("1 asset, worst first.")).toBeVisible();
    await expectAccessible(page);
    await page.goto("/profile/phone/07700900123-failed");
    await waitForReport(page);
    await expect(fact(page, "Plan")).toHaveText("Free Tier");
    await expectAccessible(page);
    await page.goto("/profile/social/cornershop");
    await expect(heading(page, "Handle Not Found")).toBeVisible();

    await page.goto("/email-protection-plans?email=orders@garage.test");
    await selectPlan(page, "Personal Basic");
    await payOnStripe(page, "£4.20");
    await page.goto("/email-profile?email=orders@garage.test");
    await waitForReport(page);
    const before = await headline(page).textContent();
    await lab.declineNewestSubscriber();
    await lab.passDays(32);
    await expect.poll(async () => (await callApi(page.request, "GET", "/billing")).purchases[0].failure).toBeDefined();
    await page.reload();
    await expect(page.getByText("insufficient funds")).toBeVisible();
    await expect(headline(page)).toHaveText(before);
    await expectAccessible(page);
    await startScan(page, "orders@garage.test");
    await expect(link(page, "History and certificate")).toBeVisible();
  },
);
