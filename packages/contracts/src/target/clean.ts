const INVISIBLE = /[\p{Cf}\uFE00-\uFE0F]/gu;
const WRAPPED = /^(?:"(.*)"|'(.*)'|“(.*)”|‘(.*)’|<(.*)>|="(.*)")$/s;

/** Removes what pasting and spreadsheets add around a target, whatever its kind. */
export function cleanInput(input: string): string {
  const text = input.replace(INVISIBLE, "").replace(/\s/g, " ").trim();
  const inner = WRAPPED.exec(text)?.slice(1).join("");
  // A spreadsheet marks a cell as text with a leading apostrophe.
  return (inner ?? text).replace(/^['’]/, "").trim();
}
