import { randomBytes } from "node:crypto";
import * as z from "zod";
import type { Resolver } from "../../network/resolver.ts";
import { readCached, storedDate, writeCached } from "../../providers/cached-json.ts";
import type { ScanRun } from "../../scan-run.ts";
import type { Domain } from "../../web/domains.ts";
import { lookalikeNames } from "../../web/lookalike-names.ts";

/** Under a day, so that a daily check always searches. */
const REUSED_MS = 23 * 3_600_000;

const searchSchema = z.object({
  tried: z.number(),
  unanswered: z.number(),
  registered: z.array(z.string()),
  /** Only on a search that an earlier scan made. */
  searchedAt: storedDate.optional(),
});
export type LookalikeSearch = z.infer<typeof searchSchema>;

async function isRegistered(name: string, resolver: Resolver): Promise<boolean | undefined> {
  const lookup = await resolver.lookUp(name, "NS");
  return lookup.state === "failed" ? undefined : lookup.records.length > 0;
}

export async function findRegistered(candidates: Domain[], resolver: Resolver): Promise<LookalikeSearch> {
  const nonsense = randomBytes(12).toString("hex");
  const answers = await Promise.all(
    candidates.map(async ({ name, suffix }) => {
      const [own, control] = await Promise.all(
        [name, `${nonsense}.${suffix}`].map((one) => isRegistered(one, resolver)),
      );
      // Some registries and resolvers answer for every name. Their "yes" says nothing.
      return { name, registered: own && control !== false ? undefined : own };
    }),
  );
  return {
    tried: candidates.length,
    unanswered: answers.filter(({ registered }) => registered === undefined).length,
    registered: answers.filter(({ registered }) => registered).map(({ name }) => name),
  };
}

/** The search is five in six of a scan's DNS questions, so a site that is checked several times a day has it once. */
export async function searchForLookalikes(
  domain: Domain,
  { network, providers: { cache }, monitoring }: ScanRun,
): Promise<LookalikeSearch> {
  const key = `look-alikes ${domain.name}`;
  const earlier = monitoring === "routine" ? await readCached(cache, key, searchSchema) : undefined;
  if (earlier?.unanswered === 0) return earlier;
  const searchedAt = new Date();
  const search = await findRegistered(lookalikeNames(domain), network.resolver);
  if (monitoring) await writeCached(cache, key, { ...search, searchedAt }, REUSED_MS);
  return search;
}
