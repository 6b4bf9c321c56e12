import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import type { Boot } from "@watchpost/contracts/site";
import { HostContext, type Host } from "@watchpost/host";
import { useMemo, useState, type ReactElement } from "react";
import { RouterProvider, type DataRouter } from "react-router-dom";
import { routeTester } from "./routing/route-tester.ts";
import { useTheme } from "./theme/use-theme.ts";
import { ToastView } from "./toasts/toast-view.tsx";
import { useToast } from "./toasts/use-toast.ts";

/** Without "always", a request made offline would wait in silence instead of failing with a message. */
const QUERY_DEFAULTS = {
  queries: { retry: false, networkMode: "always" },
  mutations: { networkMode: "always" },
} as const;

export function App({ boot, router }: { boot: Boot; router: DataRouter }): ReactElement {
  const [queries] = useState(() => new QueryClient({ defaultOptions: QUERY_DEFAULTS }));
  const theme = useTheme();
  const { shown, toast, dismiss } = useToast();
  const host = useMemo<Host>(
    () => ({ site: boot.site, theme, toast, hasRoute: routeTester(boot.composition) }),
    [boot, theme, toast],
  );

  return (
    <HostContext value={host}>
      <QueryClientProvider client={queries}>
        <RouterProvider router={router} />
      </QueryClientProvider>
      <ToastView toast={shown} onDismiss={dismiss} />
    </HostContext>
  );
}
