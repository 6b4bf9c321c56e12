import type { Evidence } from "@watchpost/contracts/report";
import { formatCount } from "@watchpost/format/numbers";
import { daysBetween, shownDay } from "../../judging/dates.ts";
import type { Lookalike } from "../collectors/lookalikes.ts";
import { defineRule, NO_OWN_DOMAIN, ROWS } from "../define-rule.ts";
import { findSearchGap, lookalikeFault } from "../verdicts/lookalikes.ts";

const YOUNG_DAYS = 90;

function describe({ name, takesMail, registeredAt, lookedInto }: Lookalike): Evidence {
  if (!lookedInto) return { label: name, value: "Registered. Not looked into further" };
  const mail =
    takesMail === undefined ? "Its mail records could not be read" : takesMail ? "Takes mail" : "Has no mail server";
  const since = registeredAt ? ` on ${shownDay(registeredAt)}` : takesMail ? ", on a date that we could not find" : "";
  return { label: name, value: `Registered${since}. ${mail}.` };
}

export const newLookalike = defineRule({
  id: "new-lookalike",
  row: ROWS.lookalikes,
  version: 1,
  looksFor: "new look-alikes",
  source:
    "DNS, RDAP and any blocklists, for the likeliest misspellings of the domain. A blocklist is asked about each once a day, and monitoring searches for them as often",
  when: {
    fail: `One of up to 80 look-alikes is under ${YOUNG_DAYS} days old and takes mail.`,
    pass: "None is. The registered ones are listed.",
    "not-checked":
      "Over a tenth of the lookups failed, or a registered look-alike could not be judged. The likeliest 20 that are registered are looked into.",
    "not-applicable": NO_OWN_DOMAIN,
  },
  needs: ["lookalikes", "now"],
  judge({ lookalikes, now }) {
    const { tried, unanswered, registered, hasBlocklists, searchedAt } = lookalikes;
    const faults = registered.flatMap(({ name, takesMail, registeredAt }) =>
      takesMail && registeredAt && daysBetween(registeredAt, now) < YOUNG_DAYS
        ? lookalikeFault(name, `was registered on ${shownDay(registeredAt)} and takes mail`)
        : [],
    );
    const evidence = [
      {
        label: "Names tried",
        value: unanswered > 0 ? `${tried}, of which ${unanswered} gave no usable answer` : String(tried),
      },
      ...registered.filter(({ name }) => faults.every(({ subject }) => subject !== name)).map(describe),
    ];
    const noneIsNew = `None is both new and taking mail${hasBlocklists ? "" : ". No blocklist was asked"}`;
    const result =
      registered.length > 0
        ? `${formatCount(registered.length, "is", "are")} registered. ${noneIsNew}`
        : "none is registered";
    const summary = `Of ${tried - unanswered} look-alike names, ${result}.`;
    const gap = findSearchGap(
      lookalikes,
      ({ takesMail, registeredAt }) => takesMail === false || Boolean(registeredAt),
    );
    return [...faults, { status: "pass", summary, evidence, checkedAt: searchedAt?.toISOString(), ...gap }];
  },
});
