import { defaultTreeAdapter } from "parse5";
import type { AddressReader } from "./address-reader.ts";
import { attribute, tokens, type Element, type Parent } from "./tree.ts";

/** A stretch of `text`, from `start` up to the next one, and the markup around it. */
export interface Passage {
  start: number;
  /** `quoted` is markup for showing someone else's words; `diagnostic` is what PHP and WordPress put round an error. */
  setting: "plain" | "article" | "quoted" | "diagnostic";
}

export interface HiddenBlock {
  how: string;
  text: string;
  links: URL[];
}

export interface Content {
  /** All text that is not script or style, hidden or not, with white space folded. */
  text: string;
  passages: Passage[];
  visibleText: string;
  hiddenBlocks: HiddenBlock[];
}

const NOT_TEXT = new Set(["script", "style", "noscript", "template", "iframe", "noframes", "title", "svg"]);
const QUOTING = new Set(["code", "samp", "kbd", "tt", "blockquote", "q", "a", "textarea"]);
const INLINE = new Set([...QUOTING, "b", "i", "em", "strong", "span", "font", "u", "small"]);
const DIAGNOSTIC_CLASS = new Set(["wpdberror", "xdebug-error"]);
const PHP_LEAD = /^(?:fatal error|warning|notice)$/i;

function isPhpLead(node: Parent["childNodes"][number]): boolean {
  const first = defaultTreeAdapter.isElementNode(node) && node.tagName === "b" ? node.childNodes[0] : undefined;
  return first !== undefined && defaultTreeAdapter.isTextNode(first) && PHP_LEAD.test(first.value);
}

function settingOf(element: Element, outer: Passage["setting"]): Passage["setting"] {
  if (outer === "quoted" || outer === "diagnostic") return outer;
  if (tokens(element, "class").some((name) => DIAGNOSTIC_CLASS.has(name))) return "diagnostic";
  if (QUOTING.has(element.tagName) || (outer === "article" && element.tagName === "pre")) return "quoted";
  return element.tagName === "article" ? "article" : outer;
}

/** The passage that holds a character of the text. A page can have hundreds of thousands, so the search is binary. */
export function passageAt(passages: Passage[], index: number): Passage | undefined {
  let [low, high] = [0, passages.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((passages[middle]?.start ?? Infinity) <= index) low = middle + 1;
    else high = middle;
  }
  return passages[low - 1];
}

export function contentOf(
  root: Parent,
  addresses: AddressReader,
  hidingOf: (element: Element) => string | undefined,
): Content {
  const content: Content = { text: "", passages: [], visibleText: "", hiddenBlocks: [] };
  let endsInSpace = true;

  const add = (raw: string, setting: Passage["setting"], hidden?: HiddenBlock): void => {
    const folded = raw.replace(/\s+/g, " ");
    const text = endsInSpace ? folded.trimStart() : folded;
    if (!text) return;
    endsInSpace = text.endsWith(" ");
    if (content.passages.at(-1)?.setting !== setting) content.passages.push({ start: content.text.length, setting });
    content.text += text;
    if (hidden) hidden.text += text;
    else content.visibleText += text;
  };

  const walk = (parent: Parent, setting: Passage["setting"], hidden?: HiddenBlock): void => {
    let afterPhpLead = false;
    for (const node of parent.childNodes) {
      if (defaultTreeAdapter.isTextNode(node)) {
        const isDiagnostic = afterPhpLead && setting !== "quoted" && node.value.startsWith(":");
        add(node.value, isDiagnostic ? "diagnostic" : setting, hidden);
      } else if (defaultTreeAdapter.isElementNode(node) && !NOT_TEXT.has(node.tagName)) {
        // A page hidden as a whole is waiting for its script to show it.
        const how = hidden || /^(?:html|body)$/.test(node.tagName) ? undefined : hidingOf(node);
        const block = how ? { how, text: "", links: [] } : hidden;
        if (how && block) content.hiddenBlocks.push(block);
        const link = node.tagName === "a" ? addresses.read(attribute(node, "href")) : undefined;
        if (link) block?.links.push(link);

        const gap = INLINE.has(node.tagName) && !link ? "" : " ";
        add(gap, setting, hidden);
        walk(node, settingOf(node, setting), block);
        add(gap, setting, hidden);
      }
      afterPhpLead = isPhpLead(node);
    }
  };

  walk(root, "plain");
  return content;
}
