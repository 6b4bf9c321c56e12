import type { Release, ReleasedScreen } from "@watchpost/contracts/release";
import { LRUCache } from "lru-cache";
import type { Live, Mounted } from "../releases/composition.ts";

export interface FoundScreen {
  owner: Mounted<Release>;
  screen: ReleasedScreen;
}

const routePatterns = new LRUCache<string, URLPattern>({
  max: 1000,
  memoMethod(route) {
    // URLPattern refuses names that the router allows, such as one that is repeated.
    const pathname = route
      .replaceAll(/:\w+/g, (_name, at: number) => `:p${at}`)
      .replace(/\/\*$/, "{/*}?")
      .replace(/\/?$/, "{/}?");
    return new URLPattern({ pathname }, { ignoreCase: true });
  },
});

/** As the browser's router matches: whatever the case or a last slash, and with `/help/*` matching `/help`. */
export function matchesRoute(route: string, pathname: string): boolean {
  return routePatterns.memo(route).test({ pathname });
}

/** As in the browser, a route that names the path in full comes before one with a parameter. */
export function findScreen({ shell, remotes }: Live, path: string): FoundScreen | undefined {
  const all = [shell, ...remotes].flatMap((owner) => owner.screens.map((screen) => ({ owner, screen })));
  return all.find(({ screen }) => screen.path === path) ?? all.find(({ screen }) => matchesRoute(screen.path, path));
}

/** A `Link` header that has the browser ask for a prerendered screen's data while its script is on the way. */
export function preloadReads({ screen }: FoundScreen, path: string): string[] {
  const names = screen.path.split("/");
  const values = path.split("/");
  const fill = (name: string): string => encodeURIComponent((values[names.indexOf(name)] ?? "").toWellFormed());
  return (screen.prerendered?.reads ?? []).map(
    (read) => `<${read.replaceAll(/:\w+/g, fill)}>; rel=preload; as=fetch; crossorigin`,
  );
}

export function hasScreen(live: Live, address: string): boolean {
  return findScreen(live, address.replace(/[?#].*/s, "")) !== undefined;
}
