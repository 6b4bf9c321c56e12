import { useCallback } from "react";
import { useNavigate, type NavigateFunction, type NavigateOptions, type To } from "react-router-dom";

const waiting: (() => void)[] = [];

export function announceArrival(): void {
  for (const resolve of waiting.splice(0)) resolve();
}

/** Remotes get this as `useNavigate`. Its promise settles once the next screen shows, so a button can stay busy until then. */
export function useWaitingNavigate(): NavigateFunction {
  const navigate = useNavigate();
  return useCallback(
    (to: To | number, options?: NavigateOptions) => {
      void (typeof to === "number" ? navigate(to) : navigate(to, options));
      return new Promise<void>((resolve) => waiting.push(resolve));
    },
    [navigate],
  );
}
