import type { Composition } from "@watchpost/contracts/composition";
import type { ComponentType } from "react";
import { matchRoutes, type Location } from "react-router-dom";
import { LEGAL_SCREENS } from "../legal/legal-screens.ts";
import { withDeadline } from "../remotes/deadline.ts";
import type { RemoteLoader } from "../remotes/remote-loader.ts";
import type { Reporter } from "../remotes/reporter.ts";
import { NotFound } from "./failure-screens.tsx";

export interface ScreenRoute {
  path: string;
  title: string;
  load: () => Promise<ComponentType>;
  /** Reports that the screen threw. Gives true when there is a stable release to turn to, which then needs no asking. */
  onThrow: () => boolean;
}

/** One try at loading a route's screen. It has no `Screen` if it failed. */
export interface LoadedRoute {
  route: ScreenRoute;
  Screen?: ComponentType;
}

const NOT_FOUND: ScreenRoute = {
  path: "*",
  title: "Page not found",
  load: () => Promise.resolve(NotFound),
  onThrow: () => false,
};

function listRoutes({ remotes }: Composition, loader: RemoteLoader, report: Reporter): ScreenRoute[] {
  const notLoaded = (error: unknown): never => {
    report("load-failed");
    throw error;
  };
  const legal = LEGAL_SCREENS.map(({ path, title, load }) => ({
    path,
    title,
    load: async () => (await withDeadline(load()).catch(notLoaded)).default,
    onThrow() {
      report("render-failed");
      return false;
    },
  }));
  const federated = remotes.flatMap((remote) =>
    remote.screens.map(({ path, title }) => ({
      path,
      title,
      load: () => loader.load(remote, path),
      onThrow: () => loader.failed(remote.name, "render-failed"),
    })),
  );
  return [...legal, ...federated];
}

/** The routes of the composition, and the shell's own. */
export class RouteTable {
  readonly #routes: ScreenRoute[];
  /** The router ranks every route for each match, which is too slow to repeat for each link that is drawn. */
  readonly #found = new Map<string, ScreenRoute>();

  constructor(composition: Composition, loader: RemoteLoader, report: Reporter) {
    this.#routes = listRoutes(composition, loader, report);
  }

  /** Whether an address, which may have a query, leads to a screen. */
  has = (address: string): boolean => this.#find(address.replace(/[?#].*/s, "")) !== NOT_FOUND;

  /** A failure is not remembered, so the next call tries afresh. */
  load({ pathname }: Pick<Location, "pathname">): Promise<LoadedRoute> {
    const route = this.#find(pathname);
    return route.load().then(
      (Screen) => ({ route, Screen }),
      (error: unknown) => {
        console.warn(`The screen at ${route.path} did not load`, error);
        return { route };
      },
    );
  }

  #find(pathname: string): ScreenRoute {
    const route =
      this.#routes.find(({ path }) => path === pathname) ??
      this.#found.get(pathname) ??
      matchRoutes(this.#routes, { pathname })?.[0]?.route ??
      NOT_FOUND;
    this.#found.set(pathname, route);
    return route;
  }
}
