import "@watchpost/ui/tokens.css";
import "@watchpost/ui/base.css";
import { BOOT_ELEMENT_ID, bootSchema } from "@watchpost/contracts/site";
import { startTransition, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createBrowserRouter } from "react-router-dom";
import { config } from "zod/mini";
import { App } from "./app.tsx";
import { federation } from "./remotes/federation.ts";
import { RemoteLoader } from "./remotes/remote-loader.ts";
import { reporter } from "./remotes/reporter.ts";
import { routesFor } from "./routing/routes.tsx";

// Otherwise zod tries out `new Function`, which the page's policy forbids and reports.
config({ jitless: true });

function start(): void {
  const boot = bootSchema.parse(JSON.parse(document.getElementById(BOOT_ELEMENT_ID)?.textContent ?? ""));
  const { composition } = boot;
  // What a preview breaks says nothing of the live releases around it.
  const report = composition.preview ? () => undefined : reporter(composition.shell);
  const router = createBrowserRouter(routesFor(composition, new RemoteLoader(federation(), report), report));
  report("loaded");

  const root = createRoot(document.getElementById("root") ?? document.body);
  // A transition is drawn in slices, so a slow phone still answers a touch.
  startTransition(() =>
    root.render(
      <StrictMode>
        <App boot={boot} router={router} />
      </StrictMode>,
    ),
  );
}

// Loading the modules above is long enough for one task. A throw from a timer, unlike a rejection, reaches the watchdog.
setTimeout(start);
