import type { Host, ThemeChoice } from "@watchpost/host";
import { useEffect, useLayoutEffect, useMemo, useState } from "react";

/** before-paint.js reads this too. */
const KEY = "watchpost-theme";

function storedChoice(): ThemeChoice {
  try {
    const stored = localStorage.getItem(KEY);
    return stored === "light" || stored === "dark" ? stored : "system";
  } catch {
    return "system";
  }
}

export function useTheme(): Host["theme"] {
  const [choice, setChoice] = useState(storedChoice);

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = choice;
  }, [choice]);

  useEffect(() => {
    const followOtherTab = (): void => setChoice(storedChoice());
    addEventListener("storage", followOtherTab);
    return () => removeEventListener("storage", followOtherTab);
  }, []);

  return useMemo(() => {
    const choose = (next: ThemeChoice): void => {
      setChoice(next);
      try {
        localStorage.setItem(KEY, next);
      } catch {
        // Storage is blocked, so the choice lasts as long as the page.
      }
    };
    return { choice, choose };
  }, [choice]);
}
