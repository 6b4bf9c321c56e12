import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes as Html } from "parse5";

export type Element = Html.Element;
export type Parent = Html.ParentNode;

/** Chromium's limit. Past it, parsing also becomes quadratic. */
const MOST_DEPTH = 512;

class TooDeep extends Error {}

/** Parses as a browser does. `whole` is false when the markup nested too deep to go on. */
export function parseTree(html: string): { root: Parent; whole: boolean } {
  const root = defaultTreeAdapter.createDocument();
  let depth = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    createDocument: () => root,
    onItemPop: () => {
      depth--;
    },
    onItemPush: () => {
      if (++depth > MOST_DEPTH) throw new TooDeep();
    },
  };
  try {
    parse(html, { treeAdapter });
    return { root, whole: true };
  } catch (error) {
    if (error instanceof TooDeep) return { root, whole: false };
    throw error;
  }
}

export function elementsOf(parent: Parent, found: Element[] = []): Element[] {
  for (const child of parent.childNodes) {
    if (!defaultTreeAdapter.isElementNode(child)) continue;
    found.push(child);
    elementsOf(child, found);
  }
  return found;
}

export function attribute(element: Element, name: string): string | undefined {
  return element.attrs.find((one) => one.name === name)?.value;
}

export function tokens(element: Element, name: string): string[] {
  return (attribute(element, name) ?? "").split(/\s+/).filter(Boolean);
}

export function ownText(element: Element): string {
  return element.childNodes.map((child) => (defaultTreeAdapter.isTextNode(child) ? child.value : "")).join("");
}
