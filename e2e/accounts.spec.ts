import { totp } from "@watchpost/lab/authenticator";
import { expectAccessible } from "./support/accessibility.ts";
import { expect, SMALL_AND_DARK, test } from "./support/fixtures.ts";
import { button, heading } from "./support/locators.ts";
import { PASSWORD } from "./support/seed.ts";
import { download, fillSignUp, openMailedLink, openTab, press } from "./support/steps.ts";

async function signIn(page, email, password = PASSWORD) {
  await page.getByLabel("Email address").fill(email);
  await page.getByLabel("Password").fill(password);
  await press(page, "Sign in");
}

test("someone confirms on another device, forgets their password, resets it and signs in", async ({
  newPage,
  browserErrors,
}) => {
  browserErrors.allowStatus(401, "/auth/sign-in");
  browserErrors.allowStatus(403, "/auth/confirm");
  browserErrors.allowStatus(401, "/account/sessions");
  const laptop = await newPage();
  const phone = await newPage();
  await laptop.goto("/sign-up");
  const email = await fillSignUp(laptop);
  await openMailedLink(phone, email);
  await phone.getByLabel("Password").fill(PASSWORD);
  await press(phone, "Confirm and sign in");
  await expect(heading(phone, "Your account")).toBeVisible();

  await laptop.goto("/sign-in?next=//elsewhere.test");
  await signIn(laptop, email, "not the password");
  await expect(laptop.getByRole("alert")).toContainText("do not match");
  await expect(laptop.getByLabel("Email address")).toHaveValue(email);
  await laptop.getByRole("link", { name: "Forgot your password?" }).click();
  await expect(heading(laptop, "Reset your password")).toBeVisible();
  await laptop.getByLabel("Email address").fill(email);
  await press(laptop, "Send me a link");
  await openMailedLink(laptop, email);
  await laptop.getByLabel("New password").fill("a brand new password");
  await press(laptop, "Change my password");
  await signIn(laptop, email, "a brand new password");
  await expect(heading(laptop, "Your account")).toBeVisible();

  await openTab(phone, "Security");
  await expect(heading(phone, "Sign in")).toBeVisible();
});

test("a customer turns on a second factor, signs in with a recovery code, and signs out everywhere", async ({
  newPage,
  newCustomer,
}) => {
  const { page, email } = await newCustomer(SMALL_AND_DARK);
  await page.goto("/account");
  await openTab(page, "Security");
  await press(page, "Set it up");
  await page.getByRole("dialog").getByLabel("Password").fill(PASSWORD);
  await press(page, "Continue");
  await expect(page.getByText("Scan this with")).toBeVisible();
  const [key, codes] = await page.locator("dialog pre").allTextContents();
  await expectAccessible(page);
  await page.getByLabel("The code that the app shows").fill(totp(key));
  await press(page, "Turn it on");
  await expect(button(page, "Turn off")).toBeVisible();

  const other = await newPage();
  await other.goto("/sign-in?next=/scan");
  await signIn(other, email);
  await other.getByLabel("Code").fill(codes.split(" ")[0]);
  await press(other, "Finish signing in");
  await expect(heading(other, "Security Scanners")).toBeVisible();

  await page.reload();
  await expect(button(page, "End this session")).toBeVisible();
  await press(page, "Sign out everywhere");
  await expect(heading(page, "Sign in")).toBeVisible();
  await other.goto("/account");
  await expect(heading(other, "Sign in")).toBeVisible();
});

test("an owner invites a viewer, who joins and is told why they cannot scan there", async ({
  newCustomer,
  browserErrors,
}) => {
  browserErrors.allowStatus(403, "/scans");
  const owner = await newCustomer(SMALL_AND_DARK);
  const guest = await newCustomer();
  await owner.page.goto("/account");
  await openTab(owner.page, "Workspace");
  await press(owner.page, "Invite someone");
  await owner.page.getByLabel("Their email address").fill(guest.email);
  await owner.page.getByLabel("Their role").selectOption("viewer");
  await press(owner.page, "Send the invitation");
  await expect(owner.page.getByText("2 of 2 seats taken")).toBeVisible();

  await openMailedLink(guest.page, guest.email);
  await press(guest.page, "Accept the invitation");
  await expect(heading(guest.page, "Your account")).toBeVisible();
  await guest.page.goto("/phone-scan?phone=07700900123");
  await press(guest.page, "Scan Phone Security");
  await expect(guest.page.getByRole("alert")).toContainText(/A viewer can read/);

  for (const [name, loaded] of [
    ["Reports", "no reports here"],
    ["Proofs", "Nothing yet"],
    ["Security", "This browser"],
    ["Workspace", "Make a member"],
    ["Data", "Download it"],
  ]) {
    await openTab(owner.page, name);
    await expect(owner.page.getByText(loaded)).toBeVisible();
    await expectAccessible(owner.page);
  }
});

test("a customer downloads their data and deletes their account", async ({ newCustomer, browserErrors }) => {
  browserErrors.allowStatus(401, "/auth/sign-in");
  const { page, email } = await newCustomer();
  await page.goto("/account?tab=data");
  const { text } = await download(page, button(page, "Download my data"));
  expect(JSON.parse(text).account.email).toBe(email);

  await press(page, "Delete my account");
  await page.getByRole("dialog").getByLabel("Password").fill(PASSWORD);
  await press(page, "Delete it for good");
  await expect(heading(page, "Sign in")).toBeVisible();
  await signIn(page, email);
  await expect(page.getByRole("alert")).toContainText(/do not match/);
});
