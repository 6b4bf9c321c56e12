import { createHash, hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { scanFileContent, scanFileName, scanUri } from "retire";
import type { Component } from "retire/lib/types.js";
import type { Advisories } from "../providers/advisories.ts";
import { shownUrl } from "./shown-url.ts";
import { withoutBlocking } from "./without-blocking.ts";

/** The feed's patterns also take a build hash such as 47a9c871 for a version. */
const VERSION = /^\d{1,4}\.\d{1,4}[\w.-]{0,40}$/;

const MOST_REMEMBERED = 20_000;

/** A script seldom changes between checks, and many sites have the same ones. Searching one is a scan's longest step. */
const remembered = new WeakMap<Advisories, LRUCache<string, Library[]>>();

const hasher = { sha1: (text: string): string => createHash("sha1").update(text).digest("hex") };

export interface Library {
  name: string;
  version: string;
  where: string;
  by: "content" | "address";
  advisories: NonNullable<Component["vulnerabilities"]>;
}

/** A script inside the page has no address, and a file that was not read has no text. */
interface ScriptSource {
  address?: string;
  text?: string;
}

function describePlace(address: string | undefined): string {
  return address === undefined ? "a script inside the page" : shownUrl(new URL(address));
}

export function identify({ address, text, advisories }: ScriptSource & { advisories: Advisories }): Library[] {
  const url = address === undefined ? undefined : new URL(address);
  const toLibraries = (by: Library["by"], components: Component[]): Library[] =>
    components
      .filter(({ version }) => VERSION.test(version))
      .map(({ component, version, vulnerabilities = [] }) => ({
        name: component,
        version,
        where: describePlace(address),
        by,
        advisories: vulnerabilities,
      }));

  const byContent = text === undefined ? [] : toLibraries("content", scanFileContent(text, advisories, hasher));
  if (byContent.length > 0 || !url) return byContent;
  return toLibraries("address", [...scanUri(url.href, advisories), ...scanFileName(url.pathname, advisories, false)]);
}

/** Gives nothing when the script could not be searched: in the time, or at all with a pattern that is at fault. */
export async function identifyWithin(
  ms: number,
  script: ScriptSource,
  advisories: Advisories,
): Promise<Library[] | undefined> {
  const known = remembered.get(advisories) ?? new LRUCache<string, Library[]>({ max: MOST_REMEMBERED });
  remembered.set(advisories, known);
  const byContent = script.text === undefined ? "" : hash("sha256", script.text, "base64");
  const byBoth = hash("sha256", `${byContent} ${script.address ?? ""}`, "base64");
  const where = describePlace(script.address);
  const earlier = known.get(byContent) ?? known.get(byBoth);
  if (earlier) return earlier.map((library) => ({ ...library, where }));

  const found = await withoutBlocking(ms, import.meta.url, identify, { ...script, advisories }).catch(() => undefined);
  // Where a script was seen is not kept, since it names a site.
  if (found)
    known.set(
      found[0]?.by === "content" ? byContent : byBoth,
      found.map((library) => ({ ...library, where: "" })),
    );
  return found;
}
