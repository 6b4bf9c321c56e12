import "@watchpost/ui/tokens.css";
import "@watchpost/ui/base.css";
import { BOOT_ELEMENT_ID } from "@watchpost/contracts/page-names";
import type { Boot } from "@watchpost/contracts/site";
import { startTransition, StrictMode, type ReactElement } from "react";
import { createRoot, hydrateRoot } from "react-dom/client";
import { BrowserRouter } from "react-router-dom";
import { App } from "./app.tsx";
import { applyPrerenderedStyles, isPrerendered } from "./hydration/prerendered-page.ts";
import { federation } from "./remotes/federation.ts";
import { RemoteLoader } from "./remotes/remote-loader.ts";
import { reporter } from "./remotes/reporter.ts";
import { RouteTable, type LoadedRoute } from "./routing/routes.ts";
import { takeOverScrolling } from "./routing/use-arrival.ts";

// Every part's copy of zod reads this. Without it, zod tries out `new Function`, which the page's policy forbids and reports.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

function start(): void {
  // The BFF has checked it against its schema.
  const boot: Boot = JSON.parse(document.getElementById(BOOT_ELEMENT_ID)?.textContent ?? "");
  const { composition } = boot;
  // What a preview breaks says nothing of the live releases around it.
  const report = composition.preview ? () => undefined : reporter(composition.shell);
  const loader = new RemoteLoader(federation(), report);
  const routes = new RouteTable(composition, loader, report);
  const root = document.getElementById("root") ?? document.body;
  report("loaded");
  takeOverScrolling();

  const renderApp = (first?: LoadedRoute): ReactElement => (
    <StrictMode>
      <BrowserRouter>
        <App boot={boot} routes={routes} report={report} first={first} />
      </BrowserRouter>
    </StrictMode>
  );
  // A transition is drawn in slices, so a slow phone still answers a touch.
  const draw = (first?: LoadedRoute): void => startTransition(() => createRoot(root).render(renderApp(first)));
  const hydrate = (first: LoadedRoute): void => {
    // The page was written for the release that the server chose. After a failure another is in use, or none.
    if (!first.Screen || loader.hasRetried) return draw(first);
    applyPrerenderedStyles();
    return startTransition(() => void hydrateRoot(root, renderApp(first)));
  };

  if (isPrerendered()) void routes.load(location).then(hydrate);
  else draw();
}

// Loading the modules above is long enough for one task. A throw from a timer, unlike a rejection, reaches the watchdog.
setTimeout(start);
