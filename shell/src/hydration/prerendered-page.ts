import { PRERENDERED_ATTRIBUTE } from "@watchpost/contracts/page-names";

type Control = HTMLInputElement | HTMLTextAreaElement;

const ROOT = `div[${PRERENDERED_ATTRIBUTE}]`;

export function isPrerendered(): boolean {
  return document.querySelector(ROOT) !== null;
}

/** The page's policy allows a style from script, and none in markup. */
export function applyPrerenderedStyles(): void {
  for (const element of document.querySelectorAll<HTMLElement>(`${ROOT} [data-style]`))
    element.style.cssText = element.dataset.style ?? "";
}

/** Gives the function that tells React what was typed or ticked before it ran. React sees only a value that differs from the last. */
function noteEarlyInput(control: Control): (() => void) | undefined {
  if (control instanceof HTMLInputElement && control.checked !== control.defaultChecked) {
    const { checked } = control;
    if (control.type === "radio" && !checked) return undefined;
    return () => {
      control.checked = !checked;
      control.click();
    };
  }
  const { value, defaultValue, type } = control;
  if (value === defaultValue || /^(?:checkbox|radio|file)$/.test(type)) return undefined;
  return () => {
    control.value = defaultValue;
    Reflect.set(Object.getPrototypeOf(control), "value", value, control);
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
}

function repeatEarlyPress(): void {
  const button = document.querySelector<HTMLElement>("[data-pressed]");
  button?.removeAttribute("data-pressed");
  // A tab opens as the mouse goes down.
  button?.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
  button?.click();
}

/** Called once React runs the page. The parts' own stylesheets have loaded by then, and take over from the inline copy. */
export function finishHydration(): void {
  const controls = document.querySelectorAll<Control>(`${ROOT} main :is(input, textarea)`);
  const repeats = [...controls].flatMap((control) => noteEarlyInput(control) ?? []);
  document.querySelector(ROOT)?.removeAttribute(PRERENDERED_ATTRIBUTE);
  document.querySelector(`style[${PRERENDERED_ATTRIBUTE}]`)?.remove();
  queueMicrotask(() => {
    for (const repeat of repeats) repeat();
    // The press must find what was typed already drawn.
    setTimeout(repeatEarlyPress);
  });
}
