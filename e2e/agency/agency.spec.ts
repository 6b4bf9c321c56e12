import { writeFile } from "node:fs/promises";
import { page as labPage, script } from "@watchpost/lab/site";
import { expectAccessible } from "../support/accessibility.ts";
import { expect, PAYS, test } from "../support/fixtures.ts";
import { findLink, lab } from "../support/lab.ts";
import { heading, link } from "../support/locators.ts";
import { removeAssets } from "../support/seed.ts";
import {
  openMailedLink,
  openTab,
  payOnStripe,
  press,
  selectPlan,
  signUpHere,
  waitForReport,
} from "../support/steps.ts";

const TRADES = ["bakery", "cycles", "dental", "florist", "joinery", "books", "vets", "yoga", "garage", "wines"];
const TOWNS = ["ash", "elm", "oak", "yew"];
const PLUGIN = "/wp-content/plugins/lab-forms/forms.js";
const SPAM = ["cheap viagra", "online casino", "payday loans"].map(
  (words, at) => `<a href="https://spam${at}.example/">${words}</a>`,
);
const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60"><circle cx="30" cy="30" r="28" fill="#5b2a86"/><path d="M22 16v28h20" fill="none" stroke="#fff" stroke-width="7"/></svg>';

/** The dashboard has a link of the same name, so this waits for the site's report. */
async function openFixes(page, domain) {
  await link(page, domain).first().click();
  await waitForReport(page);
  await link(page, "Fix Issues").click();
}

const capitalise = (word) => word[0].toUpperCase() + word.slice(1);

function makeSite(domain, at) {
  const plugin = at % 8 === 1 ? `<script src="${PLUGIN}?ver=${at < 10 ? "2.3.1" : "2.4.0"}"></script>` : "";
  const spam = domain === "elm-bakery.test" ? `<div style="display:none">${SPAM.join(" ")}</div>` : "";
  return {
    domain,
    headers: at % 3 === 0 ? { "strict-transport-security": null } : {},
    certificate: at === 6 ? "expiring" : "sound",
    body: labPage((plugin && '<meta name="generator" content="WordPress 6.8.3">') + plugin + spam),
    pages: { [PLUGIN]: script("/* A stand-in for a plug-in's script. */") },
  };
}

test(
  "an agency uploads 40 sites with their clients, pays £84, finds what is wrong, assigns a fix and sends a report",
  { lock: PAYS },
  async ({ page, newPage, newCustomer }) => {
    const rows = TRADES.flatMap((trade) =>
      TOWNS.map((town) => [
        `The ${capitalise(trade)} Group`,
        `${town}-${trade}.test`,
        `office@${trade}-group.test`,
        "May",
      ]),
    );
    await lab.addSites(...rows.map(([, domain], at) => makeSite(domain, at)));
    const list = [["Client", "Website", "Contact", "Renewal"], ...rows].map((row) => row.join(",")).join("\r\n");

    await page.goto("/sign-up");
    const email = await signUpHere(page);
    await page.goto("/website-protection-plans");
    await press(page, "Upload a list");
    await page
      .getByLabel("A file")
      .setInputFiles({ name: "clients.csv", mimeType: "text/csv", buffer: Buffer.from(list) });
    await press(page, "Preview the list");
    await expect(page.getByRole("dialog")).toContainText("The list names 10 clients and 10 contacts.");
    await expect(page.getByRole("dialog")).toContainText("Columns that were not used: “Renewal”.");
    await press(page, "Add 40 websites");
    await selectPlan(page, "Growth Guard");
    await payOnStripe(page, "£84");

    await page.goto("/dashboard");
    const siteRows = page.getByRole("region", { name: "Table: Websites" }).locator("tbody tr");
    await expect(siteRows).toHaveCount(40);
    await expect(siteRows.filter({ hasText: "Scanning…" })).toHaveCount(0, { timeout: 200_000 });
    await expect(page.getByRole("listitem").filter({ has: heading(page, /^Signs of a break-in/) })).toContainText(
      "elm-bakery.test",
    );
    await expect(siteRows.first()).toContainText("The Bakery Group");
    await expectAccessible(page);

    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: "dark" });
    await expectAccessible(page);
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.emulateMedia({ colorScheme: "light" });
    await page.getByLabel("By finding").click();
    await expect(page.getByRole("row").filter({ hasText: "Security headers" })).toContainText("14 sites");
    await expectAccessible(page);
    await page.getByLabel("By software").click();
    await link(page.getByRole("row").filter({ hasText: "Lab Forms" }), "5 sites").click();
    await expect(siteRows).toHaveCount(5);
    await page.reload();
    await expect(siteRows).toHaveCount(5);
    await page.getByLabel("Select all shown").check();
    await press(page, "Assign a fix");
    await expect(page.getByLabel("Assign it to")).toHaveValue(email);
    await expect(page.getByRole("combobox", { name: "Finding" })).toHaveValue("vulnerable-plugin:lab-forms");
    await press(page, "Assign it");
    await expect(page.getByText("Saved who will fix it on 2 sites. It could not be done for 3 sites.")).toBeVisible();
    await expectAccessible(page);

    await openFixes(page, "elm-bakery.test");
    await expect(page.getByText("Assigned to you.")).toBeVisible();
    await page.getByRole("button", { name: /^Comment \(Known-vulnerable/ }).click();
    await page.getByLabel("For your team alone").fill("Updating it after the clean-up.");
    await press(page, "Add the comment");
    await expect(
      page.getByRole("listitem").filter({ hasText: "Updating it after the clean-up." }).last(),
    ).toBeVisible();
    await expectAccessible(page);

    await page.goto("/dashboard");
    await openTab(page, "Clients");
    await link(page, "The Bakery Group").click();
    await press(page, "Your branding");
    await page.getByLabel("Your agency's name").fill("Lantern Studio");
    await page.getByLabel("Colour").fill("#5b2a86");
    await page
      .getByLabel("Logo")
      .setInputFiles({ name: "logo.svg", mimeType: "image/svg+xml", buffer: Buffer.from(LOGO) });
    await press(page, "Save the branding");
    await expect(page.getByRole("dialog")).toBeHidden();
    await page
      .getByLabel("Your note for the next report")
      .fill("We found the break-in on the Elm shop today, and are cleaning it up now.");
    await press(page, "Save the note and the day", "Ask them");

    const client = await newPage();
    await openMailedLink(client, "office@bakery-group.test");
    await press(client, "Yes, send them to me");
    await expect(heading(client, "You will get these reports")).toBeVisible();
    await page.reload();
    await press(page, "Send it now", "Send the report");
    await expect(page.getByText(/^Sent on .* to 1 contact$/)).toBeVisible();
    await expectAccessible(page);

    const { text, attachments } = await lab.takeMail("office@bakery-group.test");
    const pdf = Buffer.from(attachments[0].base64, "base64");
    expect(pdf.subarray(0, 5).toString()).toBe("%PDF-");
    await writeFile(test.info().outputPath(attachments[0].filename), pdf);
    await client.goto(findLink(text));
    await expect(client.getByText("There are signs of a break-in")).toBeVisible();
    await expect(client.getByText(/^We found the break-in on the Elm shop/)).toBeVisible();
    await expectAccessible(client);

    const viewer = await newCustomer();
    await press(page, "Add a contact");
    await page.getByLabel("E-mail address").fill(viewer.email);
    await press(page, "Add them");
    await press(page.getByRole("listitem").filter({ hasText: viewer.email }), "Invite as a viewer");
    await openMailedLink(viewer.page, viewer.email);
    await viewer.page.getByRole("button", { name: /^(?:Accept|Join)/ }).click();
    await expect(viewer.page).not.toHaveURL(/invitation/);
    await viewer.page.goto("/dashboard");
    await expect(viewer.page.getByText("4 assets, worst first.")).toBeVisible();
    await expect(viewer.page.getByRole("tab")).toHaveText(["Overview", "Settings"]);
    await expectAccessible(viewer.page);
    await openFixes(viewer.page, "elm-bakery.test");
    await expect(heading(viewer.page, "Hidden spam links")).toBeVisible();
    await expect(viewer.page.getByText("Updating it after the clean-up.")).toBeHidden();
    await viewer.page.close();
    await page.goto("about:blank");
    await removeAssets(page.request);
  },
);
