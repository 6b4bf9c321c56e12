import type { Composition } from "@watchpost/contracts/composition";
import { LoadingPanel } from "@watchpost/ui/state-panel";
import { useMemo, useState, type ReactElement, type ReactNode } from "react";
import { useRoutes } from "react-router-dom";
import { Layout } from "../layout/layout.tsx";
import { useSlots } from "../layout/use-slots.tsx";
import { ScreenFailed } from "./failure-screens.tsx";
import type { LoadedRoute, RouteTable } from "./routes.ts";
import { ScreenBoundary } from "./screen-boundary.tsx";
import { useArrival } from "./use-arrival.ts";
import { useShownRoute, type ShownRoute } from "./use-shown-route.ts";

const LOADING = <LoadingPanel label="Loading" />;

/** Gives a screen its parameters, and the address that it was loaded for. */
function RoutedScreen({ shown: { route, Screen, location } }: { shown: ShownRoute }): ReactNode {
  const routes = useMemo(() => [{ path: route.path, element: Screen && <Screen /> }], [route, Screen]);
  return useRoutes(routes, location);
}

function GuardedScreen(props: { shown: ShownRoute; isLoading: boolean; retry: () => void }): ReactElement {
  const { shown, isLoading, retry } = props;
  const [replacing, setReplacing] = useState<ShownRoute>();
  const fallBack = (): void => {
    if (!shown.route.onThrow()) return;
    setReplacing(shown);
    retry();
  };
  const screen = useMemo(() => <RoutedScreen shown={shown} />, [shown]);
  const fallback = replacing === shown ? LOADING : <ScreenFailed isLoading={isLoading} onRetry={retry} />;
  return (
    <ScreenBoundary attempt={shown} onThrow={fallBack} fallback={fallback}>
      {shown.Screen ? screen : fallback}
    </ScreenBoundary>
  );
}

interface PageProps {
  composition: Composition;
  routes: RouteTable;
  first: LoadedRoute | undefined;
  /** A new one starts the screen afresh. */
  resetCount: number;
  toasts: ReactNode;
  onLeavePage: () => void;
}

export function Page({ composition, routes, first, resetCount, toasts, onLeavePage }: PageProps): ReactElement {
  const { shown, isLoading, retry } = useShownRoute(routes, first);
  useArrival(shown, onLeavePage);
  return (
    <Layout slots={useSlots(composition)} isLoading={isLoading} toasts={toasts}>
      {shown ? <GuardedScreen key={resetCount} shown={shown} isLoading={isLoading} retry={retry} /> : LOADING}
    </Layout>
  );
}
