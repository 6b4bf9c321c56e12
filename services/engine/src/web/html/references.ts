import type { AddressReader } from "./address-reader.ts";
import { attribute, ownText, tokens, type Element } from "./tree.ts";

export interface Reference {
  url: URL;
  kind: "script" | "stylesheet" | "frame" | "plug-in" | "asset" | "link";
  integrity: boolean;
}

const RUNNABLE_TYPE = /^(?:|module|(?:text|application)\/(?:x-)?(?:java|ecma|j)script)$/i;

function runs(script: Element): boolean {
  return RUNNABLE_TYPE.test(attribute(script, "type")?.trim() ?? "");
}

function referenceOf(element: Element): [Reference["kind"], string | undefined] | undefined {
  switch (element.tagName) {
    case "script":
      return runs(element) ? ["script", attribute(element, "src")] : undefined;
    case "link": {
      const isStylesheet = tokens(element, "rel").some((rel) => rel.toLowerCase() === "stylesheet");
      return [isStylesheet ? "stylesheet" : "asset", attribute(element, "href")];
    }
    case "iframe":
    case "frame":
      return ["frame", attribute(element, "src")];
    case "object":
    case "embed":
      return ["plug-in", attribute(element, "data") ?? attribute(element, "src")];
    case "img":
    case "source":
    case "video":
    case "audio":
      return ["asset", attribute(element, "src") ?? tokens(element, "srcset")[0]];
    case "a":
      return ["link", attribute(element, "href")];
    default:
      return undefined;
  }
}

export function referencesIn(elements: Element[], addresses: AddressReader): Reference[] {
  return elements.flatMap((element) => {
    const [kind, address] = referenceOf(element) ?? [];
    const url = addresses.read(address);
    const integrity = tokens(element, "integrity").some((hash) => /^sha(?:256|384|512)-./.test(hash));
    return kind && url ? [{ url, kind, integrity }] : [];
  });
}

export function inlineScriptsIn(elements: Element[]): string[] {
  return elements
    .filter((element) => element.tagName === "script" && runs(element) && attribute(element, "src") === undefined)
    .map(ownText)
    .filter((text) => text.trim());
}
