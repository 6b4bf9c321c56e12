import { useHost } from "@watchpost/host";
import { useLayoutEffect, useRef } from "react";
import { NavigationType } from "react-router-dom";
import { MAIN_ID } from "../layout/layout.tsx";
import { announceArrival } from "./use-waiting-navigate.ts";
import type { ShownRoute } from "./use-shown-route.ts";

/** How far down each entry of this page's history was left. */
const positions = new Map<string, number>();

function restoreScroll(previous: ShownRoute | undefined, { location, navigationType }: ShownRoute): void {
  const left = navigationType === NavigationType.Pop ? positions.get(location.key) : undefined;
  const anchor = location.hash ? document.getElementById(location.hash.slice(1)) : null;
  // A filter or a tab that is kept in the query is no new page.
  const isRefinement =
    previous?.location.pathname === location.pathname && previous.location.search !== location.search;
  if (left !== undefined) scrollTo(0, left);
  else if (anchor) anchor.scrollIntoView();
  else if (previous && !isRefinement) scrollTo(0, 0);
}

/** The browser restores the position after a page load. Within the page it would do so before the screen is there. */
export function takeOverScrolling(): void {
  history.scrollRestoration = "manual";
  addEventListener("pageshow", () => (history.scrollRestoration = "manual"));
  addEventListener("pagehide", () => (history.scrollRestoration = "auto"));
}

/** Does for a change of route what a page load would: the title, the position and the focus. */
export function useArrival(shown: ShownRoute | undefined, onLeavePage: () => void): void {
  const { productName } = useHost().site;
  const last = useRef<ShownRoute>(undefined);

  useLayoutEffect(() => {
    if (!shown) return undefined;
    const previous = last.current;
    last.current = shown;
    document.title = `${shown.route.title} · ${productName}`;
    if (previous?.location !== shown.location) restoreScroll(previous, shown);
    if (previous && previous.location.pathname !== shown.location.pathname) {
      document.getElementById(MAIN_ID)?.focus({ preventScroll: true });
      onLeavePage();
    }
    announceArrival();
    const remember = (): void => void positions.set(shown.location.key, scrollY);
    addEventListener("scroll", remember);
    return () => removeEventListener("scroll", remember);
  }, [shown, productName, onLeavePage]);
}
