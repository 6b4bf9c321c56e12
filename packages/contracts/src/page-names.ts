// Names that the BFF and its pages agree on. They stand apart from the schemas, which the shell's first script lacks.

export const BOOT_ELEMENT_ID = "watchpost-boot";
/** Marks what the BFF wrote for the first paint: the root while no script runs it, and the styles that stand in. */
export const PRERENDERED_ATTRIBUTE = "data-prerendered";
/** The shell sends this to `window` when its layout has broken, so that a page can leave a canary of the shell. */
export const SHELL_FAILED_EVENT = "watchpost-shell-failed";
export const PREVIEW_PATH = "/api/v1/release-preview";
export const RELEASE_REPORTS_PATH = "/api/v1/release-reports";
/** Where a browser posts `kind` and `target` itself, before the page's script has arrived. It is sent on to the report. */
export const SCAN_FORM_PATH = "/api/v1/scan-form";
