import { reportRelease } from "@watchpost/contracts/api/operations/composition";
import { PRERENDERED_ATTRIBUTE, SHELL_FAILED_EVENT } from "@watchpost/contracts/page-names";
import type { Live } from "../composition.ts";

/** A page whose address has this parameter gets no canary. */
export const STABLE_PARAMETER = "stable-release";
const START_MS = 15_000;

/**
 * A shell that does not start can neither report nor fall back, so while the shell has a canary the page does both for
 * it. Stable pages report too, or slow connections would count against the canary alone.
 */
export function shellWatchdog({ shell, canaries }: Live): string | undefined {
  if (!canaries.some(({ release }) => release.role === "shell")) return undefined;
  const leave = `const url = new URL(location.href); url.searchParams.set("${STABLE_PARAMETER}", ""); location.replace(url);`;
  return `{
const fail = (outcome) => {
  const report = JSON.stringify({ name: "shell", version: "${shell.version}", outcome });
  navigator.sendBeacon("${reportRelease.path}", new Blob([report], { type: "application/json" }));
  ${shell.fallback ? leave : ""}
};
const isBlank = () => !document.querySelector("#root:not([${PRERENDERED_ATTRIBUTE}])")?.firstChild;
addEventListener("error", ({ target, filename }) => {
  if (target.hasAttribute?.("data-shell") || (filename?.includes("/static/shell/") && isBlank())) fail("load-failed");
}, true);
addEventListener("${SHELL_FAILED_EVENT}", () => fail("render-failed"));
setTimeout(() => isBlank() && fail("load-failed"), ${START_MS});
}`;
}
