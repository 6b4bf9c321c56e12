import type { Composition } from "@watchpost/contracts/composition";
import { LoadingPanel } from "@watchpost/ui/state-panel";
import type { ComponentType, ReactElement } from "react";
import { useLoaderData, type RouteObject } from "react-router-dom";
import { Layout } from "../layout/layout.tsx";
import { LEGAL_SCREENS } from "../legal/legal-screens.ts";
import { withDeadline } from "../remotes/deadline.ts";
import type { RemoteLoader } from "../remotes/remote-loader.ts";
import { ApplicationError, NotFound, ScreenFailed } from "./failure-screens.tsx";

function LoadedScreen({ onRetry }: { onRetry?: () => void }): ReactElement {
  const { Screen } = useLoaderData<{ Screen?: ComponentType }>();
  return Screen ? <Screen /> : <ScreenFailed onRetry={onRetry} />;
}

/** The import is in the loader, which the router runs again on request. `route.lazy` would keep a failure for ever. */
function screenRoute(
  path: string,
  title: string,
  load: () => Promise<ComponentType>,
  onRetry?: () => void,
): RouteObject {
  return {
    path,
    handle: title,
    loader: () =>
      load().then(
        (Screen) => ({ Screen }),
        (error: unknown) => {
          console.warn(`The screen at ${path} did not load`, error);
          return {};
        },
      ),
    element: <LoadedScreen onRetry={onRetry} />,
    errorElement: <ScreenFailed onRetry={onRetry} />,
    hydrateFallbackElement: <LoadingPanel label="Loading" />,
  };
}

export function routesFor({ remotes }: Composition, loader: RemoteLoader): RouteObject[] {
  const legal = LEGAL_SCREENS.map(({ path, title, load }) =>
    screenRoute(path, title, async () => (await withDeadline(load())).default),
  );
  const federated = remotes.flatMap((remote) =>
    remote.screens.map(({ path, title, module }) =>
      screenRoute(
        path,
        title,
        () => loader.load(remote, module),
        () => loader.forget(remote.name),
      ),
    ),
  );
  return [
    {
      element: <Layout navigation={remotes.flatMap((remote) => remote.navigation)} />,
      errorElement: <ApplicationError />,
      children: [...legal, ...federated, { path: "*", handle: "Page not found", element: <NotFound /> }],
    },
  ];
}
