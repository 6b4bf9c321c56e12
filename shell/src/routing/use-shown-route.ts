import { startTransition, useEffect, useState } from "react";
import { useLocation, useNavigationType, type Location, type NavigationType } from "react-router-dom";
import type { LoadedRoute, RouteTable } from "./routes.ts";

export interface ShownRoute extends LoadedRoute {
  location: Location;
  navigationType: NavigationType;
  attempt: number;
}

interface Routing {
  /** Undefined until the first screen has loaded. */
  shown: ShownRoute | undefined;
  isLoading: boolean;
  retry: () => void;
}

/** A screen stays, with its own address, until the next one has loaded. `first` is one that was loaded beforehand. */
export function useShownRoute(routes: RouteTable, first: LoadedRoute | undefined): Routing {
  const location = useLocation();
  const navigationType = useNavigationType();
  const [attempt, setAttempt] = useState(0);
  const [shown, setShown] = useState(first && { ...first, location, navigationType, attempt });
  const isCurrent = shown?.location === location && shown.attempt === attempt;

  useEffect(() => {
    let isWanted = true;
    const show = (loaded: LoadedRoute): void => {
      if (isWanted) startTransition(() => setShown({ ...loaded, location, navigationType, attempt }));
    };
    if (!isCurrent) void routes.load(location).then(show);
    return () => void (isWanted = false);
  }, [routes, location, navigationType, attempt, isCurrent]);

  return { shown, isLoading: Boolean(shown) && !isCurrent, retry: () => setAttempt((count) => count + 1) };
}
