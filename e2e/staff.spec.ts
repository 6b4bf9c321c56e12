import { totp } from "@watchpost/lab/authenticator";
import { expectAccessible } from "./support/accessibility.ts";
import { expect, HAS_EMAIL_ASSETS, PAYS, test } from "./support/fixtures.ts";
import { lab } from "./support/lab.ts";
import { button, fact, heading, link, snippet } from "./support/locators.ts";
import { ADMIN, inviteStaff, PASSWORD } from "./support/seed.ts";
import { callApi, readSaved, watchpost } from "./support/site.ts";
import {
  download,
  openTab,
  payOnStripe,
  press,
  publishProof,
  selectPlan,
  signUpHere,
  startScan,
} from "./support/steps.ts";

async function setUpStaffAccount(page, invitation) {
  await page.goto(invitation);
  await page.getByLabel("Your name").fill("Test Staff");
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Continue");
  await page.getByLabel("The code that the app shows").fill(totp(await snippet(page, "The key").textContent()));
  await press(page, "Finish");
  await expect(button(page, "Logout")).toBeVisible();
}

test(
  "a partner is approved, earns from a referral, loses some to a part refund, and is paid the rest",
  { lock: PAYS },
  async ({ newPage, openAs }) => {
    const admin = await openAs("admin");
    const partner = await newPage();
    await partner.goto("/marketer-portal");
    await link(partner, "Create an account").click();
    await signUpHere(partner);
    await partner.getByLabel("Preferred payment mode").selectOption("Bank transfer");
    for (const [label, value] of Object.entries({
      "Full name": "Referring Partner",
      "Phone number": "07700 900321",
      "Residential address": "1 Sample Street",
      "Account name": "Sample Partner",
      "Bank name": "Lab Bank",
      "Account number or IBAN": "31926819",
    }))
      await partner.getByRole("textbox", { name: label }).fill(value);
    await expectAccessible(partner);
    await press(partner, "Register");
    await expect(partner.getByText("PENDING", { exact: true })).toBeVisible();
    await admin.goto("/admin-panel/partners");
    const card = admin.getByRole("article", { name: "Referring Partner" });
    await press(card, "Decide", "Save, and tell them");
    await expect(button(card, "Nothing to pay out")).toBeVisible();

    await partner.reload();
    const buyer = await newPage();
    await buyer.goto(await partner.getByText(/\?ref=SALES-/).textContent());
    await buyer.getByLabel("Enter URL").fill("garage.test");
    await buyer.keyboard.press("Enter");
    await link(buyer, "Fix Issues").click();
    await selectPlan(buyer, "Growth Guard");
    await press(buyer, "Create an account to pay");
    const email = await signUpHere(buyer);
    await expect(buyer.getByLabel("Referral code")).toHaveValue(await fact(partner, "Referral code").textContent());
    await payOnStripe(buyer, "£42");
    const expectFigures = async ({ earned, paid, pending }) => {
      await partner.reload();
      await expect(fact(partner, "Commission earned")).toHaveText(earned);
      await expect(fact(partner, "Commission paid")).toHaveText(paid);
      await expect(fact(partner, "Pending payment")).toHaveText(pending);
    };
    await expectFigures({ earned: "£8.40", paid: "£0.00", pending: "£8.40" });

    await link(admin, "Customers").click();
    await admin.getByLabel("Their e-mail address").fill(email);
    await press(admin, "Find the account");
    await admin.getByRole("button", { name: /^Refund/ }).click();
    await admin.getByLabel("Amount, in pounds").fill("10.50");
    await press(admin, "Send the refund");
    await expect(admin.getByText("£31.50 kept")).toBeVisible();
    await expectAccessible(admin);
    await expectFigures({ earned: "£6.30", paid: "£0.00", pending: "£6.30" });

    const { purchases } = await callApi(buyer.request, "GET", "/billing");
    await callApi(buyer.request, "PUT", `/billing/purchases/${purchases[0].id}/renewal`, { renews: false });
    await lab.passDays(32);
    const readBalance = async () => (await callApi(partner.request, "GET", "/partner")).partner.balance;
    await expect.poll(readBalance).toMatchObject({ payablePence: 630 });
    await link(admin, "Partners").first().click();
    await expect(fact(card, "Payable now")).toHaveText("£6.30");
    await press(card, "Record a payout");
    await expect(admin.getByText("31926819")).toBeVisible();
    await admin.getByLabel("The payment's reference").fill("Transfer 1");
    await expectAccessible(admin);
    await press(admin, "Record it");
    await expect(fact(card, "Paid")).toHaveText("£6.30");
    await expectAccessible(admin);
    await expectFigures({ earned: "£6.30", paid: "£6.30", pending: "£0.00" });
    await expectAccessible(partner);
    expect(await download(partner, link(partner, "Export all as CSV"))).toEqual({
      name: "sales-report.csv",
      text: expect.stringContaining('"a•••@b•••.test",31.5,6.3,"paid"'),
    });
  },
);

test(
  "an admin signs in to a filtered list, runs a bulk job and approves a review, and a creator sees masks",
  { lock: HAS_EMAIL_ASSETS },
  async ({ page, newPage, newCustomer, browserErrors }) => {
    const { page: customer } = await newCustomer();
    await callApi(customer.request, "POST", "/assets", { kind: "email", targets: ["kitchen@takeaway.test"] });
    await page.goto("/admin-panel/dashboard?tab=email&status=inactive&search=TAKEAWAY");
    await page.getByLabel("Email address").fill(ADMIN.email);
    await page.getByLabel("Password").fill(PASSWORD);
    await press(page, "Access Admin Panel");
    await page.getByLabel("Code").fill(totp(readSaved("admin").secret, 1));
    await press(page, "Finish signing in");
    await expect(page.getByRole("rowheader", { name: "kitchen@takeaway.test" })).toBeVisible();
    await press(page, "Threats");
    await page.getByLabel("Search").fill(".*");
    await expect(page.getByText("No email profiles found.")).toBeVisible();
    await expect(page).toHaveURL("/admin-panel/dashboard?tab=email&status=inactive&search=.*&sort=threats&order=desc");

    await openTab(page, "Overview");
    await press(page, "Activate All (Emails)");
    await page.getByRole("button", { name: /^Activate \d+ e-mail addresses$/ }).click();
    await expect(page.getByText(/^(\d+) of \1 e-mail addresses activated/)).toBeVisible();
    await expect(page.getByRole("listitem").filter({ hasText: /^Emails/ })).toContainText("active · 0 inactive");
    await expectAccessible(page);

    const creator = await newPage();
    await setUpStaffAccount(creator, await inviteStaff("creator@operator.test", "creator"));
    await openTab(creator, "Emails");
    await expect(creator.getByRole("row", { name: "k•••@t•••.test" })).toContainText("Staff grant");
    await press(creator, "Deactivate (k•••@t•••.test)", "Deactivate it");
    await expect(button(creator, "Activate (k•••@t•••.test)")).toBeVisible();
    await expectAccessible(creator);
    await creator.goto("/stripe-settings");
    await expect(heading(creator, "Access Denied")).toBeVisible();

    await customer.goto("/dashboard?tab=settings");
    await press(customer, "Write a review");
    await customer.getByLabel("Stars").selectOption("4");
    await customer.getByLabel("Your words").fill("<b>Clear</b> steps");
    await customer.getByLabel("The name to show").fill("A takeaway");
    await press(customer, "Submit it");
    await expect(customer.getByText("Waiting for approval")).toBeVisible();
    await link(page, "Reviews").click();
    const review = page.getByRole("article", { name: "A takeaway" });
    await press(review, "Approve");
    await expect(review.getByText("Approved", { exact: true })).toBeVisible();
    await customer.goto("/");
    await expect(customer.getByText("<b>Clear</b> steps")).toBeVisible();
    await expectAccessible(customer);

    browserErrors.allowStatus(409, "/staff/members/[^/]+");
    await link(page, "Staff").click();
    await press(page, `Remove (${ADMIN.email})`, "Remove them");
    await expect(page.getByRole("alert").getByText("This is the last admin")).toBeVisible();

    await page.keyboard.press("Escape");
    await press(page, "Logout");
    await expect(button(page, "Access Admin Panel")).toBeVisible();
  },
);

test("a site's owner proves control and opts out, and the site is then refused", async ({
  newCustomer,
  browserErrors,
}) => {
  browserErrors.allowStatus(403, "/account/opt-outs");
  browserErrors.allowStatus(403, "/scans");
  browserErrors.allowStatus(422, "/scans");
  const { page } = await newCustomer();
  await lab.addSites({ domain: "private.test" });
  await page.goto("/about-our-scanner");
  await page.getByRole("textbox", { name: "Your site" }).fill("private.test");
  await press(page, "Do not scan my site", "Get a code to publish");
  await publishProof(page, "private.test");
  await expect(button(page, "Allow scans again")).toBeVisible();
  await expectAccessible(page);
  await startScan(page, "private.test");
  await expect(page.getByText("The owner of private.test has asked us not to scan it.")).toBeVisible();
});

test("the command line names what is wrong, and recovers a staff member", async ({ baseURL }) => {
  const recover = (email) => watchpost(["staff", "recover", email]).ended;
  expect(await recover("nobody@operator.test")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Nobody on the staff has that address."),
  });
  const invitation = await inviteStaff("Late@Operator.test", "creator");
  const { stdout } = await recover("late@operator.test");
  expect(stdout).toContain(`${baseURL}/admin-panel/set-up#token=`);
  expect(stdout).not.toContain(invitation);
});

test("/admin leads to the staff sign-in, and a spent invitation is refused before it asks for anything", async ({
  page,
  browserErrors,
}) => {
  browserErrors.allowStatus(410, "/staff-auth/set-up/check");
  expect((await page.goto("/admin")).status()).toBe(200);
  await expect(button(page, "Access Admin Panel")).toBeVisible();

  await page.goto("/admin-panel/set-up#token=one-that-has-been-used");
  await expect(page.getByText("That link has expired, or has been used")).toBeVisible();
  await expect(page.getByLabel("Password")).toHaveCount(0);
});
