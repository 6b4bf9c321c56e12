import { QueryClientProvider } from "@tanstack/react-query";
import type { Boot } from "@watchpost/contracts/site";
import { HostContext, type Host } from "@watchpost/host";
import { useLayoutEffect, useMemo, type ReactElement } from "react";
import { finishHydration } from "./hydration/prerendered-page.ts";
import type { Reporter } from "./remotes/reporter.ts";
import { ApplicationError } from "./routing/failure-screens.tsx";
import { Page } from "./routing/page.tsx";
import type { LoadedRoute, RouteTable } from "./routing/routes.ts";
import { ScreenBoundary } from "./routing/screen-boundary.tsx";
import { visitReferral } from "./session/referral.ts";
import { useSession } from "./session/use-session.ts";
import { useTheme } from "./theme/use-theme.ts";
import { ToastView } from "./toasts/toast-view.tsx";
import { useStaleErrors } from "./toasts/use-stale-errors.ts";
import { useToast } from "./toasts/use-toast.ts";

const REFERRAL = visitReferral();

interface AppProps {
  boot: Boot;
  routes: RouteTable;
  report: Reporter;
  /** The screen of a prerendered page, which is loaded before the first drawing. */
  first?: LoadedRoute | undefined;
}

/** The whole shell, inside a router. */
export function App({ boot, routes, report, first }: AppProps): ReactElement {
  const { shown, toast, dismiss, dismissErrors } = useToast();
  const { queries, viewer, resetCount, setViewer } = useSession(boot.viewer, toast);
  const theme = useTheme();
  useStaleErrors(queries, dismissErrors);
  useLayoutEffect(finishHydration, []);
  const host = useMemo<Host>(
    () => ({ site: boot.site, theme, toast, hasRoute: routes.has, viewer, setViewer, referral: REFERRAL }),
    [boot, theme, toast, routes, viewer, setViewer],
  );

  return (
    <HostContext value={host}>
      <QueryClientProvider client={queries}>
        <ScreenBoundary attempt={boot} onThrow={() => report("render-failed")} fallback={<ApplicationError />}>
          <Page
            composition={boot.composition}
            routes={routes}
            first={first}
            resetCount={resetCount}
            toasts={<ToastView toast={shown} onDismiss={dismiss} />}
            onLeavePage={dismissErrors}
          />
        </ScreenBoundary>
      </QueryClientProvider>
    </HostContext>
  );
}
