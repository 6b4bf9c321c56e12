import { useQuery } from "@tanstack/react-query";
import { listPlans } from "@watchpost/contracts/api/operations/checkout";
import { KINDS } from "@watchpost/contracts/target/kinds";
import { TARGET_KINDS, type TargetKind } from "@watchpost/contracts/target/target";
import { useHost } from "@watchpost/host";
import { apiQuery } from "@watchpost/ui/api-query";
import { ButtonLink } from "@watchpost/ui/button";
import { KIND_LABELS } from "@watchpost/ui/kind-labels";
import { Cluster, Muted, Page, PageHeading, Stack } from "@watchpost/ui/layout";
import { Loaded } from "@watchpost/ui/loaded";
import { LoadingPanel } from "@watchpost/ui/state-panel";
import { Notice } from "@watchpost/ui/tone";
import { lazy, Suspense, type ReactElement } from "react";
import { useLocation, useSearchParams } from "react-router-dom";
import { KindPlans } from "./kind-plans.tsx";
import { readTarget } from "./read-target.ts";

/** A third of this page's script, which only a link with several kinds of target needs. */
const Tabs = lazy(async () => ({ default: (await import("@watchpost/ui/tabs")).Tabs }));

function SmallPrint({ shown }: { shown: TargetKind[] }): ReactElement {
  return (
    <Stack>
      <Muted>
        Prices include tax. Findings and fix advice are free, and paying never changes a verdict. We monitor and tell
        you; we block no attack.
      </Muted>
      <Cluster>
        {TARGET_KINDS.filter((kind) => !shown.includes(kind)).map((kind) => (
          <ButtonLink key={kind} to={KINDS[kind].pages.plans} size="small" icon={KIND_LABELS[kind].icon}>
            {KIND_LABELS[kind].label} plans
          </ButtonLink>
        ))}
        <ButtonLink to="/" size="small" variant="quiet">
          Back to Home
        </ButtonLink>
      </Cluster>
    </Stack>
  );
}

/** Every plans route. The path picks the kind, except on the website's page, where the targets that a link names do. */
export default function PlansScreen(): ReactElement {
  const { site } = useHost();
  const path = useLocation().pathname.toLowerCase();
  const [query] = useSearchParams();
  const own = TARGET_KINDS.find((kind) => path.includes(kind)) ?? "website";
  const hinted = TARGET_KINDS.filter((kind) => query.get(KINDS[kind].parameter) && (own === "website" || kind === own));
  const kinds = hinted.length > 0 ? hinted : [own];
  const offer = apiQuery(
    listPlans,
    {},
    kinds.map((kind) => [kind, query.get(KINDS[kind].parameter)]),
  );
  const readHint = async (kind: TargetKind): Promise<string | undefined> => {
    const typed = query.get(KINDS[kind].parameter);
    return typed ? readTarget(kind, typed, site).catch(() => undefined) : undefined;
  };
  const page = useQuery({
    queryKey: offer.queryKey,
    staleTime: Infinity,
    // The targets' parsers load beside the prices, so that the page is drawn once.
    async queryFn() {
      const [reply, targets] = await Promise.all([offer.queryFn(), Promise.all(kinds.map(readHint))]);
      return { ...reply, targets };
    },
  });
  const [first = own] = kinds;
  const isBulk = path.includes("advanced");
  const title =
    kinds.length > 1 ? "Protection Plans" : `${isBulk ? "Advanced " : ""}${KIND_LABELS[first].label} Protection Plans`;

  return (
    <Page width="wide">
      <Stack gap="large">
        <PageHeading title={title}>A report is a snapshot. Monitoring tells you when it changes.</PageHeading>
        <Loaded query={page}>
          {({ plans, takesPayments, targets }) => {
            const renderPanel = (kind: TargetKind, at: number): ReactElement => (
              <KindPlans
                key={`${kind} ${targets[at]}`}
                kind={kind}
                plans={plans.filter((plan) => plan.kind === kind)}
                hint={targets[at]}
                isBulk={isBulk}
              />
            );
            return (
              <Suspense fallback={<LoadingPanel label="Loading" />}>
                {!takesPayments && (
                  <Notice tone="caution" icon="info">
                    Payments are not set up on this site, so no plan can be bought yet. Scanning and fix advice are
                    free.
                  </Notice>
                )}
                {kinds.length > 1 ? (
                  <Tabs
                    label="What to protect"
                    tabs={kinds.map((kind, at) => ({ ...KIND_LABELS[kind], panel: renderPanel(kind, at) }))}
                  />
                ) : (
                  renderPanel(first, 0)
                )}
                <SmallPrint shown={kinds} />
              </Suspense>
            );
          }}
        </Loaded>
      </Stack>
    </Page>
  );
}
