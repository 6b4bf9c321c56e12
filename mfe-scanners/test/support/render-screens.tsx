import { jest } from "@jest/globals";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { render } from "@testing-library/react";
import { HostContext } from "@watchpost/host";
import { StrictMode } from "react";
import { createMemoryRouter, RouterProvider } from "react-router-dom";
import About from "../../src/features/about/about-screen.tsx";
import Home from "../../src/features/home/home-screen.tsx";
import Report from "../../src/features/report/report-screen.tsx";
import Personal from "../../src/features/scanners/personal-screen.tsx";
import Scanners from "../../src/features/scanners/scanners-screen.tsx";
import Unified from "../../src/features/scanners/unified-screen.tsx";
import Website from "../../src/features/scanners/website-screen.tsx";

const SCREENS = {
  "/": Home,
  "/scan": Scanners,
  "/website-scan": Website,
  "/email-scan": Personal,
  "/phone-scan": Personal,
  "/social-media-handle-scan": Personal,
  "/unified-scan": Unified,
  "/report/:id": Report,
  "/about-our-scanner": About,
};

export const QUEUED = {
  id: "abc",
  kind: "website",
  target: "https://shop.example/",
  createdAt: "2026-01-02T12:00:00Z",
  expiresAt: "2026-01-03T12:00:00Z",
  state: "queued",
  report: null,
};

export function problem(status, detail, more) {
  return Response.json({ type: "about:blank", title: "Problem", status, detail, code: "problem", ...more }, { status });
}

/** jsdom has no EventSource. The browser tests use the real one. */
class EventSourceDouble extends EventTarget {
  static opened = [];
  constructor() {
    super();
    EventSourceDouble.opened.push(this);
  }
  close() {}
}

/** Nor does it scroll. */
class NeverInView {
  observe() {}
  disconnect() {}
}

/** This remote's screens without the shell. `api` maps "METHOD path" to a function that gives the reply. */
export function renderScreens(address, api = {}, { viewer, deep } = {}) {
  const replies = {
    "GET /scans": () => Response.json({ scans: [] }),
    "GET /reviews": () => Response.json({ reviews: [] }),
    "POST /scans": () => Response.json({ id: "abc" }),
    "GET /scans/abc": () => Response.json(QUEUED),
    ...api,
  };
  const posted = [];
  jest.spyOn(globalThis, "fetch").mockImplementation(async (path, { method, body }) => {
    if (body) posted.push(JSON.parse(body));
    return replies[`${method} ${path.replace("/api/v1", "")}`]();
  });
  Object.assign(globalThis, {
    EventSource: EventSourceDouble,
    IntersectionObserver: NeverInView,
    matchMedia: () => Object.assign(new EventTarget(), { matches: false }),
  });

  const scanner = { userAgent: "Watchpost/1.0 (test)", seconds: 9, requests: 7, ports: [80, 443], blocklists: [] };
  const router = createMemoryRouter(
    Object.entries(SCREENS).map(([path, Component]) => ({ path, Component })),
    { initialEntries: [address] },
  );
  render(
    <StrictMode>
      <HostContext value={{ site: { scanner: { ...scanner, deep } }, viewer, hasRoute: () => true }}>
        <QueryClientProvider client={new QueryClient({ defaultOptions: { queries: { retry: false } } })}>
          <RouterProvider router={router} />
        </QueryClientProvider>
      </HostContext>
    </StrictMode>,
  );
  const emit = (event) =>
    EventSourceDouble.opened.at(-1).dispatchEvent(new MessageEvent("message", { data: JSON.stringify(event) }));
  return { posted, router, emit, replies };
}
