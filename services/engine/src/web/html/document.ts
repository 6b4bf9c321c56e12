import { MIMEType } from "node:util";
import sniffEncoding from "html-encoding-sniffer";
import { lineValues, type HeaderLines } from "../headers.ts";
import { parsePolicy, type Policy } from "../policy.ts";
import { webUrl } from "../web-url.ts";
import { AddressReader } from "./address-reader.ts";
import { contentOf, type Content } from "./content.ts";
import { hidingDetector } from "./hiding.ts";
import { inlineScriptsIn, referencesIn, type Reference } from "./references.ts";
import { attribute, elementsOf, ownText, parseTree, type Element } from "./tree.ts";

/** Node takes quadratic time over the spaces in a media type. */
const MOST_TYPE_CHARACTERS = 500;

/** What the checks need of a page's markup, as sent. No script is run. */
export interface Document extends Content {
  url: URL;
  /** False when only the start was read. What it shows is then true, but it cannot prove that something is absent. */
  whole: boolean;
  headIsWhole: boolean;
  title: string;
  metaPolicies: Policy[];
  references: Reference[];
  inlineScripts: string[];
}

function mediaTypeOf(headers: HeaderLines): MIMEType | undefined {
  try {
    return new MIMEType(lineValues(headers, "content-type").at(-1)?.slice(0, MOST_TYPE_CHARACTERS) ?? "");
  } catch {
    return undefined;
  }
}

/** With no usable type, a browser sniffs, and markup is what it looks for first. */
export function isHtml(headers: HeaderLines): boolean {
  return /^(?:text\/html|application\/xhtml\+xml)$/.test(mediaTypeOf(headers)?.essence ?? "text/html");
}

export function decodeHtml(bytes: Buffer, headers: HeaderLines): string {
  const transportLayerEncodingLabel = mediaTypeOf(headers)?.params.get("charset") ?? undefined;
  try {
    return new TextDecoder(sniffEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: "UTF-8" })).decode(
      bytes,
    );
  } catch {
    return bytes.toString("latin1");
  }
}

function isPolicyTag(element: Element): boolean {
  return element.tagName === "meta" && attribute(element, "http-equiv")?.toLowerCase() === "content-security-policy";
}

export function readDocument(url: URL, html: string, bodyIsWhole: boolean): Document {
  const { root, whole } = parseTree(html);
  const elements = elementsOf(root);
  const first = (tag: string): Element | undefined => elements.find((element) => element.tagName === tag);

  const baseTag = elements.find((element) => element.tagName === "base" && attribute(element, "href"));
  const addresses = new AddressReader((baseTag && webUrl(attribute(baseTag, "href"), url)) ?? url);
  const references = referencesIn(elements, addresses);
  const content = contentOf(root, addresses, hidingDetector(elements));
  const [head, title] = [first("head"), first("title")];
  return {
    url,
    whole: whole && bodyIsWhole && !addresses.isSpent,
    headIsWhole: bodyIsWhole || Boolean(first("body")?.childNodes.length),
    title: title ? ownText(title).replace(/\s+/g, " ").trim() : "",
    metaPolicies: (head ? elementsOf(head) : [])
      .filter(isPolicyTag)
      .map((tag) => parsePolicy(attribute(tag, "content") ?? "", "meta tag")),
    references,
    inlineScripts: inlineScriptsIn(elements),
    ...content,
  };
}
