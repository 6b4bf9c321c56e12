import { useQuery } from "@tanstack/react-query";
import { callApi } from "@watchpost/contracts/api/client";
import { listScans } from "@watchpost/contracts/api/operations/list-scans";
import { GradeMark } from "@watchpost/report/grade-mark";
import { Button } from "@watchpost/ui/button";
import { Section } from "@watchpost/ui/layout";
import { Moment } from "@watchpost/ui/moment";
import { Notice } from "@watchpost/ui/tone";
import type { ReactElement } from "react";
import { LinkRow, LinkRows } from "./link-rows.tsx";

/** A first-time visitor has none, and is shown nothing. */
export function PreviousReports(): ReactElement | null {
  const { data, isError, isFetching, refetch } = useQuery({
    queryKey: [listScans.id],
    queryFn: () => callApi(listScans),
  });

  if (isError) {
    return (
      <Notice tone="caution" icon="warn">
        Your previous reports could not be loaded.{" "}
        <Button variant="secondary" size="small" busy={isFetching} onClick={() => void refetch()}>
          Load them again
        </Button>
      </Notice>
    );
  }
  if (!data?.scans.length) return null;
  return (
    <Section title="Previous reports">
      <LinkRows>
        {data.scans.map(({ id, target, grade, createdAt }) => (
          <LinkRow key={id} to={`/report/${id}`} mark={<GradeMark grade={grade} />} title={target}>
            <Moment at={createdAt} />
          </LinkRow>
        ))}
      </LinkRows>
    </Section>
  );
}
