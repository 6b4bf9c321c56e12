import type { NavigationLink } from "@watchpost/contracts/composition";
import type { Release } from "@watchpost/contracts/release";
import type { Site } from "@watchpost/contracts/site";
import Mustache from "mustache";
import { locateFile, type Live, type Mounted } from "../releases/composition.ts";
import type { FileStore } from "../releases/file-store.ts";
import { hasScreen, type FoundScreen } from "./find-screen.ts";

/** What a page shows before any script has run. */
export interface FirstPaint {
  html: string;
  shellStyles: string;
  /** A remote's, which the shell takes out once their stylesheet has loaded. */
  screenStyles: string;
}

/** Whether the address has a parameter that the build's drawing does not allow for. */
export function isChangedByQuery({ screen }: FoundScreen, query: object): boolean {
  return screen.prerendered?.unlessQuery.some((name) => name in query) ?? false;
}

async function readText(files: FileStore, release: Mounted<Release>, path: string): Promise<string> {
  const file = await files.readCached(locateFile(release, path).integrity);
  if (!file) throw new Error(`${release.name} has lost ${path}`);
  return file.identity.toString();
}

/** Inline styles must not close their element, and their addresses are no longer beside their file. */
async function readStyles(files: FileStore, release: Mounted<Release>, paths: string[]): Promise<string> {
  const sheets = paths.filter((path) => path.endsWith(".css")).map((path) => readText(files, release, path));
  return (await Promise.all(sheets))
    .join("")
    .replaceAll("</", "<\\/")
    .replaceAll(/url\(["']?(?![a-z]+:|[/#"'])/g, (opening) => opening + release.base);
}

/**
 * Fills in the templates that the shell's and the screen's builds made. They are data, so no team's code runs here.
 * Undefined if either has none, or was drawn with a link that this composition would hide.
 */
export async function composeFirstPaint(
  files: FileStore,
  live: Live,
  { owner, screen }: FoundScreen,
  site: Site,
): Promise<FirstPaint | undefined> {
  const { shell, remotes } = live;
  const { prerendered } = screen;
  if (!shell.frame || !prerendered) return undefined;
  if (![...shell.frame.links, ...prerendered.links].every((address) => hasScreen(live, address))) return undefined;

  const listLinks = (place: NavigationLink["place"]): NavigationLink[] =>
    remotes
      .flatMap(({ navigation }) => navigation)
      .filter((link) => link.place === place && hasScreen(live, link.path));
  const html = Mustache.render(await readText(files, shell, shell.frame.file), {
    site,
    headerLinks: listLinks("header"),
    footerLinks: listLinks("footer"),
    screen: Mustache.render(await readText(files, owner, prerendered.file), { site }),
  });
  return {
    html,
    shellStyles: await readStyles(files, shell, shell.styles),
    screenStyles: await readStyles(files, owner, screen.preload),
  };
}
