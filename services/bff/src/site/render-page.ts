import { createHash } from "node:crypto";
import { BOOT_ELEMENT_ID, PRERENDERED_ATTRIBUTE } from "@watchpost/contracts/page-names";
import type { Release } from "@watchpost/contracts/release";
import { bootSchema, type Site } from "@watchpost/contracts/site";
import type { Viewer } from "@watchpost/contracts/viewer";
import { escaped } from "../platform/html.ts";
import { shellWatchdog } from "../releases/canary/shell-watchdog.ts";
import { toComposition, locateFile, type Live, type Mounted } from "../releases/composition.ts";
import type { FoundScreen } from "./find-screen.ts";
import type { FirstPaint } from "./first-paint.ts";

export interface PageFacts {
  live: Live;
  found: FoundScreen | undefined;
  site: Site;
  cdnOrigin: string | undefined;
  viewer?: Viewer | undefined;
  firstPaint?: FirstPaint | undefined;
}

export interface RenderedPage {
  html: string;
  policy: string;
}

/** A preload is reused only when its hash and CORS mode are those of the real request. */
function fileAttributes(attribute: "src" | "href", release: Mounted<Release>, path: string): string {
  const { url, integrity } = locateFile(release, path);
  return `${attribute}="${escaped(url)}" integrity="${escaped(integrity)}" crossorigin="anonymous"`;
}

function buildPolicy(inlineScripts: string[], inlineStyles: string[], cdnOrigin: string | undefined): string {
  const files = cdnOrigin ? `'self' ${cdnOrigin}/static/` : "'self'";
  const allow = (inline: string[]): string =>
    [files, ...inline.map((text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`)].join(" ");
  return [
    "default-src 'none'",
    `script-src ${allow(inlineScripts)}`,
    `style-src ${allow(inlineStyles)}`,
    ...["img-src", "font-src", "connect-src"].map((directive) => `${directive} ${files}`),
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

function listPreloads({ live, found }: PageFacts): string[] {
  if (!found) return [];
  const { owner, screen } = found;
  return [...(owner === live.shell ? [] : [owner.entry]), ...screen.preload].map(
    (file) =>
      `<link rel="preload" as="${file.endsWith(".css") ? "style" : "script"}" ${fileAttributes("href", owner, file)}>`,
  );
}

/** A prerendered page brings its styles with it, so that its first paint waits for no file. */
function listStyles({ live: { shell }, firstPaint }: PageFacts): string[] {
  if (!firstPaint)
    return shell.styles.map((style) => `<link rel="stylesheet" data-shell ${fileAttributes("href", shell, style)}>`);
  return [
    `<style>${firstPaint.shellStyles}</style>`,
    `<style ${PRERENDERED_ATTRIBUTE}>${firstPaint.screenStyles}</style>`,
  ];
}

/** The HTML for a path. It names every file that the screen needs, so that they all arrive in one more round trip. */
export function renderPage(facts: PageFacts): RenderedPage {
  const { live, found, site, viewer, cdnOrigin, firstPaint } = facts;
  const { shell } = live;
  const icon = shell.files.find((file) => file.path.startsWith("icon."));
  const boot = bootSchema.parse({ site, composition: toComposition(live), viewer });
  const inlineScripts = [shellWatchdog(live) ?? [], shell.headScript].flat();
  const inlineStyles = firstPaint ? [firstPaint.shellStyles, firstPaint.screenStyles] : [];

  const head = [
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escaped(`${found?.screen.title ?? "Page not found"} · ${site.productName}`)}</title>`,
    '<meta name="description" content="A free 20-point security report on your website, e-mail address, phone number or social handle, with fixes to copy.">',
    ...inlineScripts.map((script) => `<script>${script}</script>`),
    `<link rel="icon" href="${icon ? escaped(shell.base + icon.path) : "/favicon.ico"}">`,
    ...listStyles(facts),
    `<script defer fetchpriority="high" data-shell ${fileAttributes("src", shell, shell.entry)}></script>`,
    ...listPreloads(facts),
  ];
  const body = [
    `<noscript><p>${escaped(site.productName)} needs JavaScript for reports, prices and accounts.</p></noscript>`,
    firstPaint ? `<div id="root" ${PRERENDERED_ATTRIBUTE}>${firstPaint.html}</div>` : '<div id="root"></div>',
    `<script type="application/json" id="${BOOT_ELEMENT_ID}">${JSON.stringify(boot).replaceAll("<", "\\u003c")}</script>`,
  ];
  return {
    html: `<!doctype html>\n<html lang="en-GB">\n<head>\n${head.join("\n")}\n</head>\n<body>\n${body.join("\n")}\n</body>\n</html>\n`,
    policy: buildPolicy(inlineScripts, inlineStyles, cdnOrigin),
  };
}
