import type { QueryClient } from "@tanstack/react-query";
import { useEffect } from "react";

/** An error is about one action, and is out of date once another starts. */
export function useStaleErrors(queries: QueryClient, dismissErrors: () => void): void {
  useEffect(
    () => queries.getMutationCache().subscribe(({ type }) => type === "added" && dismissErrors()),
    [queries, dismissErrors],
  );
}
