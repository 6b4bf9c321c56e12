import { jest } from "@jest/globals";
import { act, fireEvent, screen } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { problem, QUEUED, renderScreens } from "./support/render-screens.tsx";

const box = () => screen.getByRole("textbox");
const scanning = () => screen.findByRole("heading", { name: "Scanning https://shop.example/" });

describe("the home page", () => {
  test.each([
    ["shop.example", "Website URL detected"],
    ["jo@shop.example", "Email detected. Only websites can be scanned for now."],
    ["07700 900123", "Phone number detected. Only websites can be scanned for now."],
    ["@shop", "Social Media handle detected. Only websites can be scanned for now."],
  ])("says what %s is", async (text, hint) => {
    renderScreens("/");
    await userEvent.type(box(), text);
    expect(box()).toHaveAccessibleDescription(hint);
  });

  test("does nothing for a blank box, and starts a scan for an address", async () => {
    const { posted } = renderScreens("/");
    await userEvent.type(box(), "  {Enter}");
    await userEvent.type(box(), "shop.example{Enter}");
    await scanning();
    expect(posted).toEqual([{ kind: "auto", target: "  shop.example" }]);
  });

  test.each([
    [() => problem(422, "shop.example does not exist."), "shop.example does not exist."],
    [() => Promise.reject(new TypeError("offline")), "We could not reach the server"],
    [() => new Response("<h1>Bad gateway</h1>", { status: 502 }), "a reply that we could not read"],
  ])("%# shows a failure's cause until the text changes, and keeps the text", async (reply, cause) => {
    renderScreens("/", { "POST /scans": reply });
    await userEvent.type(box(), "Shop.example{Enter}");
    expect(await screen.findByRole("alert")).toHaveTextContent(cause);
    expect(box()).toHaveValue("Shop.example");
    await userEvent.type(box(), "s");
    expect(screen.queryByRole("alert")).toBeNull();
  });

  test("links to previous reports, and only to scanners that exist", async () => {
    renderScreens("/", { "GET /scans": () => Response.json({ scans: [{ ...QUEUED, grade: "B" }] }) });
    await screen.findByRole("link", { name: /Grade B/ });
    expect(screen.getAllByRole("link").map((link) => link.getAttribute("href"))).toEqual([
      "/report/abc",
      "/website-scan",
    ]);
  });

  test("shows three tips that move on every four seconds, wrap, and can be paused", async () => {
    jest.useFakeTimers();
    renderScreens("/");
    const tipsAfter = async (ms) => {
      await act(() => jest.advanceTimersByTimeAsync(ms));
      return screen.getAllByText(/^Tip \d+$/).map((tip) => tip.textContent.slice(4));
    };
    expect(await tipsAfter(3999)).toEqual(["1", "2", "3"]);
    expect(await tipsAfter(32_001)).toEqual(["10", "1", "2"]);
    fireEvent.click(screen.getByRole("button", { name: "Pause tips" }));
    expect(await tipsAfter(8000)).toEqual(["10", "1", "2"]);
    jest.useRealTimers();
  });
});

test("the tab page starts one scan through the website scanner, and Back starts no other", async () => {
  const { posted, router } = renderScreens("/scan");
  await userEvent.type(box(), "shop.example/?a=1&b{Enter}");
  await scanning();
  await act(() => router.navigate(-1));
  expect(box()).toHaveValue("shop.example/?a=1&b");
  expect(posted).toEqual([{ kind: "website", target: "shop.example/?a=1&b" }]);
});

test("a link to the website scanner only fills in its box", async () => {
  const { posted } = renderScreens("/website-scan?url=shop.example&grade=F");
  expect(box()).toHaveValue("shop.example");
  await userEvent.type(box(), " and more");
  expect(screen.getByRole("button", { name: "Start Security Scan" })).toBeDisabled();
  expect(box()).toHaveAccessibleDescription(/not a web address/);
  expect(posted).toEqual([]);
});

test("the page about the scanner states this deployment's own limits", () => {
  renderScreens("/about-our-scanner");
  expect(document.body).toHaveTextContent(
    /within 9 seconds, makes at most 7 requests.*asks no blocklist.*Watchpost\/1\.0 \(test\)/,
  );
});
