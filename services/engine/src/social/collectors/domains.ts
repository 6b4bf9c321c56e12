import { daysBetween } from "../../judging/dates.ts";
import { irrelevant, mapFound, type Gathered } from "../../judging/gathered.ts";
import type { ScanRun } from "../../scan-run.ts";
import { findRegistered } from "../../website/collectors/lookalike-search.ts";
import { lookIntoLookalikes } from "../../website/collectors/lookalikes.ts";
import { handleDomains } from "../handle-variants.ts";

export interface NamedDomain {
  name: string;
  takesMail: boolean | undefined;
  registeredAt: string | undefined;
  ageDays: number | undefined;
}

export interface NamedDomains {
  tried: number;
  unanswered: number;
  registered: NamedDomain[];
}

export async function collectDomains(stem: string, run: ScanRun): Promise<Gathered<NamedDomains>> {
  const candidates = handleDomains(stem);
  if (candidates.length === 0) return irrelevant("This handle cannot be written as a plain domain name.");
  const search = await findRegistered(candidates, run.network.resolver);
  const lookalikes = await lookIntoLookalikes(search, { ...run, providers: { ...run.providers, blocklists: [] } });
  return mapFound(lookalikes, ({ tried, unanswered, registered }) => ({
    tried,
    unanswered,
    registered: registered.map(({ name, takesMail, registeredAt }) => ({
      name,
      takesMail,
      registeredAt: registeredAt?.toISOString(),
      ageDays: registeredAt && daysBetween(registeredAt, new Date()),
    })),
  }));
}
