import { useQuery } from "@tanstack/react-query";
import type { Reply } from "@watchpost/contracts/api/client";
import { getBilling } from "@watchpost/contracts/api/operations/billing";
import { getBasket } from "@watchpost/contracts/api/operations/checkout";
import type { Basket } from "@watchpost/contracts/basket";
import { narrowClients } from "@watchpost/contracts/client";
import { REFERRAL_CODE, type Plan } from "@watchpost/contracts/plan";
import type { TargetKind } from "@watchpost/contracts/target/target";
import { useHost } from "@watchpost/host";
import { apiQuery } from "@watchpost/ui/api-query";
import { Choice } from "@watchpost/ui/choice";
import { Section, Stack } from "@watchpost/ui/layout";
import { Loaded } from "@watchpost/ui/loaded";
import { Notice } from "@watchpost/ui/tone";
import { parseAsString, parseAsStringLiteral, useUrlState } from "@watchpost/ui/use-url-state";
import { useState, type ReactElement } from "react";
import { useBasket } from "../../basket/use-basket.ts";
import { useTargetChecks } from "../../basket/use-target-checks.ts";
import { Checkout } from "./checkout.tsx";
import { Comparison } from "./comparison.tsx";
import styles from "./kind-plans.module.css";
import { makeOffers, type Offer } from "./offer.ts";
import { PlacesField } from "./places-field.tsx";
import { PlanAction, TooLong } from "./plan-action.tsx";
import { PlanCards } from "./plan-card.tsx";
import { TargetList } from "./target-list.tsx";

const URL_STATE = { view: parseAsStringLiteral(["cards", "compare"]).withDefault("cards"), ref: parseAsString };
const VIEWS: { value: "cards" | "compare"; label: string }[] = [
  { value: "cards", label: "Cards" },
  { value: "compare", label: "Compare" },
];

/** A link to another target starts afresh. The link that this basket began with, or one to a target in it, does not. */
function chooseFirstBasket(saved: Basket | undefined, hint: string | undefined): Basket {
  if (saved && (!hint || saved.linkedTarget === hint || saved.targets.includes(hint)))
    return { ...saved, linkedTarget: hint ?? saved.linkedTarget };
  return { targets: hint ? [hint] : [], linkedTarget: hint, referralCode: saved?.referralCode, hasConsent: false };
}

function parsePartnerCode(text: string | null | undefined): string | undefined {
  return text && REFERRAL_CODE.test(text) ? text.toUpperCase() : undefined;
}

interface KindPlansProps {
  kind: TargetKind;
  plans: Plan[];
  /** The target that the link named. */
  hint: string | undefined;
  isBulk: boolean;
}

type ChooserProps = KindPlansProps & { saved: Reply<typeof getBasket> };

function Chooser({ kind, plans, hint, isBulk, saved }: ChooserProps): ReactElement {
  const { viewer, referral } = useHost();
  const [url, setUrl] = useUrlState(URL_STATE);
  const first = chooseFirstBasket(saved.basket, hint);
  const { basket, change, flush, saveError } = useBasket(kind, {
    ...first,
    referralCode: parsePartnerCode(url.ref) ?? first.referralCode,
  });
  const checks = useTargetChecks(kind, basket.targets);
  const [typedTarget, setTypedTarget] = useState("");
  const billing = useQuery({ ...apiQuery(getBilling), enabled: Boolean(viewer && !viewer.workspace.clients) });

  const subscription = billing.data?.purchases.find(({ plan, isRunning }) => isRunning && plan.kind === kind);
  const listed = subscription ? 0 : checks.usable.length;
  const count = Math.max(listed, basket.places ?? 0);
  const offers = makeOffers(plans, count);
  const chosen = subscription
    ? undefined
    : offers.find(({ plan, whyUnavailable }) => plan.id === basket.planId && !whyUnavailable);
  const renderAction = (offer: Offer): ReactElement => (
    <PlanAction
      offer={offer}
      subscription={subscription}
      isChosen={offer === chosen}
      choose={() => change({ planId: offer.plan.id })}
    />
  );

  return (
    <Stack gap="large">
      <TargetList
        kind={kind}
        targets={basket.targets}
        setTargets={(targets, added = []) =>
          change({ targets, clients: narrowClients([...(basket.clients ?? []), ...added], targets) })
        }
        checks={checks}
        typed={typedTarget}
        setTyped={setTypedTarget}
        isBulk={isBulk}
        isSubscribed={Boolean(subscription)}
      />
      {saveError && (
        <Notice tone="caution" icon="warn">
          Your latest choices could not be saved, so they will be lost if you leave this page. {saveError.message}
        </Notice>
      )}
      <Section
        title="Choose a plan"
        aside={
          <Choice legend="Show the plans as" options={VIEWS} value={url.view} onChange={(view) => setUrl({ view })} />
        }
      >
        <PlacesField kind={kind} listed={listed} places={basket.places} setPlaces={(places) => change({ places })} />
        <TooLong plans={plans} listed={listed} count={count} />
        {url.view === "compare" ? (
          <Comparison offers={offers} renderAction={renderAction} />
        ) : (
          <PlanCards offers={offers} chosen={chosen} renderAction={renderAction} />
        )}
      </Section>
      {chosen && (
        <Checkout
          key={chosen.plan.id}
          plan={chosen.plan}
          basket={{ ...basket, referralCode: basket.referralCode ?? parsePartnerCode(referral) ?? saved.referralCode }}
          change={change}
          flush={flush}
          checks={checks}
          unaddedTarget={typedTarget.trim()}
        />
      )}
    </Stack>
  );
}

export function KindPlans(props: KindPlansProps): ReactElement {
  const { kind } = props;
  const owner = useHost().viewer?.id;
  const query = useQuery({ ...apiQuery(getBasket, { params: { kind } }, owner), staleTime: Infinity, gcTime: 0 });
  return (
    <div className={styles.panel}>
      <Loaded query={query}>{(saved) => <Chooser key={owner} {...props} saved={saved} />}</Loaded>
    </div>
  );
}
