import type { UseQueryResult } from "@tanstack/react-query";
import { Failure } from "./action-form.tsx";
import { Button } from "./button.tsx";
import { Cluster, Stack } from "./layout.tsx";
import { LoadingPanel } from "./state-panel.tsx";
import { useDeferredValue, type ReactElement, type ReactNode } from "react";

/** A query's loading and error states, around what is drawn from its data. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactElement {
  // The first drawing is the costly one, and deferred work is done in slices.
  const hasArrived = useDeferredValue(query.data !== undefined);
  if (hasArrived && query.data !== undefined) return <>{children(query.data)}</>;
  if (!query.error) return <LoadingPanel label="Loading" />;
  return (
    <Stack>
      <Failure error={query.error} />
      <Cluster>
        <Button icon="again" busy={query.isFetching} onClick={() => void query.refetch()}>
          Try again
        </Button>
      </Cluster>
    </Stack>
  );
}
