import { DARK_PHONE, expectAccessibleIn, LIGHT_DESKTOP } from "../support/appearances.ts";
import { expect, PAYS, test } from "../support/fixtures.ts";
import { lab } from "../support/lab.ts";
import { link } from "../support/locators.ts";
import { callApi } from "../support/site.ts";
import { openTab, press, publishProof } from "../support/steps.ts";

test(
  "an owner proves a domain, sees the hosts that they forgot, and adds one as an asset",
  { lock: PAYS },
  async ({ newCustomer }) => {
    await lab.addSites({
      domain: "forgetful.test",
      dns: { "sale CNAME": ["old-sale.azurewebsites.net"], "blog A": ["127.0.0.1"], "till A": ["127.0.0.2"] },
      certificateLog: {
        certificates: ["sale", "blog", "till", "old"].map((label) => ({ names: [`${label}.forgetful.test`] })),
      },
    });
    const { page } = await newCustomer();
    const basket = { planId: "website.growth", targets: ["forgetful.test"] };
    await lab.pay((await callApi(page.request, "POST", "/checkout-sessions", basket)).url);
    await expect.poll(async () => (await callApi(page.request, "GET", "/assets")).total).toBe(1);
    await page.goto("/dashboard");
    await link(page, /forgetful\.test/)
      .first()
      .click();
    await openTab(page, "Hosts");
    await press(page, "Get a code to publish");
    await publishProof(page, "forgetful.test");

    const row = (label) => page.getByRole("listitem").filter({ hasText: `${label}.forgetful.test` });
    await expect(row("sale")).toContainText("Dangling: high severity");
    await expect(row("till")).toContainText("Private");
    await press(page, "Add as an asset (blog.forgetful.test)");
    await expect(row("blog").getByRole("link")).toContainText("See its report");
    await expectAccessibleIn(page, [DARK_PHONE, LIGHT_DESKTOP]);
    await page.goto("/dashboard?tab=alerts");
    await press(page, "Add a channel");
    await page.getByLabel("Kind of channel").selectOption("Telegram");
    await page.getByLabel("Bot token").fill("123456789:lab-secret-lab-secret-lab-secret-00");
    await page.getByLabel("Chat ID").fill("-100123");
    await expectAccessibleIn(page, [DARK_PHONE, LIGHT_DESKTOP]);
    await press(page, "Add the channel");
    await expect(page.getByText("Telegram -100123", { exact: true })).toBeVisible();
  },
);
