const INVISIBLE = /[\p{Cf}\uFE00-\uFE0F]/gu;
const WRAPPED = /^(?:"(.*)"|'(.*)'|“(.*)”|‘(.*)’|<(.*)>|="(.*)")$/s;

/** A scheme as fingers type it: a letter dropped or doubled, and its colon missing, mistyped or out of place. */
const TYPED_SCHEME = /^(?:www\.(?=[a-z]+:))?(?:h{1,2}t{1,3}|tt)p{1,2}(s?) ?[:;.]{0,2} ?[/\\]+:? ?/i;

/** An address that is pasted into a box that already says https:// has two schemes. Its own is the last. */
function repairScheme(text: string): string {
  let scheme = "";
  let rest = text;
  for (let typed = TYPED_SCHEME.exec(rest); typed; typed = TYPED_SCHEME.exec(rest)) {
    scheme = typed[1] ? "https://" : "http://";
    rest = rest.slice(typed[0].length);
  }
  return /^[a-z]+:\/\//i.test(rest) ? rest : scheme + rest;
}

function clean(input: string): string {
  const text = input.replace(INVISIBLE, "").replace(/\s/g, " ").trim();
  const inner = WRAPPED.exec(text)?.slice(1).join("");
  // A spreadsheet marks a cell as text with a leading apostrophe.
  return repairScheme((inner ?? text).replace(/^['’]/, "").trim());
}

let last = { input: "", cleaned: "" };

/** Removes what pasting and spreadsheets add around a target, whatever its kind. */
export function cleanInput(input: string): string {
  // A list's reader asks about each cell several times running.
  if (input !== last.input) last = { input, cleaned: clean(input) };
  return last.cleaned;
}
