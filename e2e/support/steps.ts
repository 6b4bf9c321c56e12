// What visitors do in more than one test.
import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { findCode, findLink, lab } from "./lab.ts";
import { button, heading, link, snippet, tab } from "./locators.ts";
import { newAddress, PASSWORD } from "./seed.ts";

export async function press(page, ...names) {
  for (const name of names) await button(page, name).click();
}

/** The last tab's content stays for a moment after the click, and the next step could find its like there. */
export async function openTab(page, name) {
  await tab(page, name).click();
  await expect(tab(page, name)).toHaveAttribute("aria-selected", "true");
}

export async function download(page, control) {
  const started = page.waitForEvent("download");
  await control.click();
  const file = await started;
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}

export function unfoldAll(page) {
  return page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))");
}

export async function startScan(page, target) {
  await page.goto("/");
  await page.getByLabel("Enter URL").fill(target);
  await press(page, "Start Security Scan");
}

export function waitForReport(page) {
  return page.getByText(/^\d+ of 20 checked$/).waitFor();
}

export async function openMailedLink(page, email) {
  await page.goto(findLink((await lab.takeMail(email)).text));
}

/** Fills in the sign-up form that is open, and gives the address. */
export async function fillSignUp(page) {
  const email = newAddress();
  await expect(heading(page, "Create an account")).toBeVisible();
  await page.getByLabel("Your name").fill("Test Account");
  await page.getByLabel("Email address").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByLabel("I am 16 or over").check();
  await page.getByLabel("I accept").check();
  await press(page, "Create my account");
  await expect(heading(page, "Check your inbox")).toBeVisible();
  return email;
}

export async function signUpHere(page) {
  const email = await fillSignUp(page);
  await openMailedLink(page, email);
  await expect(link(page, "Account")).toBeVisible();
  return email;
}

export async function enterCode(page, { text }) {
  await page.getByLabel("The code").fill(findCode(text));
  await press(page, "Confirm the code");
}

/** Publishes the record that the page shows, and asks for it to be checked. */
export async function publishProof(page, domain) {
  const name = `_watchpost.${domain}`;
  await lab.publishRecord(name, await snippet(page, name).textContent());
  await press(page, "Check for the code");
}

export function selectPlan(page, name) {
  return press(page, `Select Plan (${name})`);
}

export async function payOnStripe(page, price) {
  await press(page, `Pay ${price} with Stripe`);
  await expect(heading(page, /^Pay /)).toHaveText(`Pay ${price}`);
  await press(page, "Pay");
  await expect(heading(page, "Payment Confirmed")).toBeVisible();
}
