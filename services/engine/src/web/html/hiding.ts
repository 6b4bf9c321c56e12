import { attribute, ownText, tokens, type Element } from "./tree.ts";

const FAR_PIXELS = -500;
const PIXELS_PER_UNIT: Record<string, number> = { em: 16, rem: 16, "%": 5, vw: 5, vh: 5 };

function pixels(value = ""): number {
  return Number.parseFloat(value) * (PIXELS_PER_UNIT[/[a-z%]+$/.exec(value)?.[0] ?? ""] ?? 1);
}

function hidingIn(declarations: string): string | undefined {
  const style = new Map(
    declarations.split(";").map((declaration) => {
      const [name = "", value = ""] = declaration.toLowerCase().replace("!important", "").split(":");
      return [name.trim(), value.trim()];
    }),
  );
  const size = (name: string): number => pixels(style.get(name));
  const shifts = [
    "text-indent",
    "margin-left",
    "margin-top",
    ...(style.has("position") ? ["left", "top", "right"] : []),
  ];

  if (style.get("display") === "none") return "display: none";
  if (style.get("visibility") === "hidden") return "visibility: hidden";
  if (size("opacity") === 0) return "opacity: 0";
  if (size("font-size") <= 1) return "text too small to see";
  const colour = style.get("color");
  if (colour && [style.get("background"), style.get("background-color"), "transparent"].includes(colour))
    return "coloured like its background";
  if (shifts.some((name) => size(name) <= FAR_PIXELS)) return "moved off the screen";
  const clips = /hidden|auto|clip/.test(style.get("overflow") ?? "");
  return clips && ["height", "max-height", "width"].some((name) => size(name) <= 2)
    ? "in a box with no size"
    : undefined;
}

/** Rules in the page's own style elements whose selector is one class or id, and that hold at every screen size. */
function hidingRules(elements: Element[]): Map<string, string> {
  const rules = new Map<string, string>();
  for (const sheet of elements.filter((element) => element.tagName === "style" && !attribute(element, "media"))) {
    const open: string[] = [];
    let last = "";
    for (const piece of ownText(sheet)
      .replace(/\/\*[^]*?(?:\*\/|$)/g, "")
      .split(/([{}])/)) {
      if (piece === "{") open.push(last);
      else if (piece !== "}") last = piece;
      else {
        const selectors = open.pop() ?? "";
        const how = open.length === 0 && hidingIn(last);
        if (!how) continue;
        for (const selector of selectors.split(",")) rules.set(selector.trim().replace(/^[a-z]+(?=[.#])/, ""), how);
      }
    }
  }
  return rules;
}

/** Gives a function that says how an element is hidden from visitors, if it is. Linked stylesheets are not read. */
export function hidingDetector(elements: Element[]): (element: Element) => string | undefined {
  const rules = hidingRules(elements);
  return (element) => {
    if (attribute(element, "hidden") !== undefined) return "the hidden attribute";
    const style = attribute(element, "style");
    const selectors = [...tokens(element, "class").map((name) => `.${name}`), `#${attribute(element, "id")}`];
    return (style && hidingIn(style)) || selectors.map((selector) => rules.get(selector)).find(Boolean);
  };
}
