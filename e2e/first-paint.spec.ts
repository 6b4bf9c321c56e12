import { expectAccessible } from "./support/accessibility.ts";
import { expect, test } from "./support/fixtures.ts";
import { heading, link, tab } from "./support/locators.ts";
import { press } from "./support/steps.ts";

test.use({ waitsForScript: false });

const HYDRATED = "#root:not([data-prerendered])";

/** Opens a page whose script is still on its way, and gives the function that lets it arrive. */
async function openEarly(page, path) {
  const { promise: arrival, resolve } = Promise.withResolvers();
  await page.route("**/static/shell/**/shell.*.js", (route) => arrival.then(() => route.continue()).catch(() => {}));
  await page.goto(path, { waitUntil: "commit" });
  await page.getByRole("contentinfo").waitFor();
  return async () => {
    resolve();
    await page.locator(HYDRATED).waitFor();
  };
}

test("a visitor with no script sees the home page, and its form starts a scan", async ({ newPage }) => {
  const page = await newPage({ javaScriptEnabled: false });
  await page.goto("/");
  await expect(heading(page, "Detect vulnerabilities")).toHaveCSS("text-align", "center");
  await expect(link(page, "Scanners")).toHaveAttribute("href", "/scan");
  await page.getByRole("textbox").fill("garage.test");
  await page.getByRole("textbox").press("Enter");

  await page.waitForURL(/\/report\/[\w-]+$/);
  const scan = await page.request.get(page.url().replace("/report/", "/api/v1/scans/"));
  expect(await scan.json()).toMatchObject({ kind: "website", target: "https://garage.test/" });
});

test("a target that is refused before the script arrives gets its cause as a page", async ({ page, browserErrors }) => {
  browserErrors.allowStatus(422, "/scan-form");
  await openEarly(page, "/");
  await page.getByRole("textbox").fill("<b>shop");
  await page.getByRole("radio", { name: "Website" }).check();
  await page.getByRole("button", { name: "Start Security Scan" }).click();
  await expect(page.getByRole("main")).toContainText(/That did not work.*not a web address/s);
});

test("what is typed and chosen early is kept, in the same box", async ({ page }) => {
  const arrive = await openEarly(page, "/");
  await page.getByRole("radio", { name: "Website" }).check();
  await page.getByRole("textbox").fill("garage");
  const box = await page.getByRole("textbox").elementHandle();
  await arrive();

  await expect(page.getByText("This will be scanned as a website")).toBeVisible();
  await page.keyboard.type(".test");
  expect(await box.inputValue()).toBe("garage.test");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Download JSON" })).toBeVisible();
});

test("a sign-in that is sent early waits for the script, and puts nothing in the address", async ({
  page,
  browserErrors,
}) => {
  browserErrors.allowStatus(401, "/sign-in");
  const arrive = await openEarly(page, "/sign-in");
  await page.getByLabel("Email address").fill("nobody@mail.test");
  await page.getByLabel("Password").fill("not a real password");
  await page.keyboard.press("Enter");
  const sent = page.waitForRequest((request) => request.method() === "POST" && request.url().endsWith("/sign-in"));
  await arrive();
  expect((await sent).postDataJSON()).toMatchObject({ email: "nobody@mail.test" });
  await expect(page).toHaveURL("/sign-in");
});

test("a tab that is pressed early opens, and a hydrated field is tied to its error", async ({ page }) => {
  const arrive = await openEarly(page, "/scan");
  await tab(page, "Email").click();
  await arrive();
  await expect(tab(page, "Email")).toHaveAttribute("aria-selected", "true");

  await page.goto("/contact-sales");
  await page.locator(HYDRATED).waitFor();
  await press(page, "Send the enquiry");
  const name = page.getByLabel("Your name");
  await expect(name).toHaveAttribute("aria-describedby", `${await name.getAttribute("id")}-note`);
  await expectAccessible(page);
});

test("each public screen is drawn before its script, and hydrates with no error", async ({ page, request }) => {
  const { remotes } = await (await request.get("/api/v1/composition")).json();
  const drawn = [];
  for (const path of [
    "/terms-conditions",
    "/privacy-policy",
    "/data-protection",
    ...remotes.flatMap((r) => r.routes),
  ]) {
    const html = await (await request.get(path)).text();
    if (html.includes('<div id="root" data-prerendered>')) drawn.push(path);
    expect(html.split("<body>")[1].split('<script type="application/json"')[0], path).not.toMatch(/\{\{|NaN|undefined/);
  }
  expect(drawn).toEqual(expect.arrayContaining(["/", "/report/:id", "/website-protection-plans", "/sign-up"]));
  expect(drawn).not.toContain("/dashboard");

  for (const path of ["/terms-conditions", "/privacy-policy", "/data-protection", "/about-our-scanner"]) {
    await page.goto(path);
    await expect(page.getByRole("main")).toContainText("has not published contact details");
  }
});

test("Back returns to where the page was left, and a new page starts at its top", async ({ page }) => {
  await page.goto("/privacy-policy");
  await page.locator(HYDRATED).waitFor();
  const terms = page.getByRole("contentinfo").getByRole("link", { name: "Terms and Conditions" });
  await terms.scrollIntoViewIfNeeded();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await terms.click();
  await expect(heading(page, "Terms and Conditions")).toBeInViewport();
  await page.goBack();
  await expect(heading(page, "Your rights")).toBeInViewport();
});
