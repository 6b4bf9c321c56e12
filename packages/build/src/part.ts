import { readFileSync } from "node:fs";
import { basename, join } from "node:path";

export interface PartScreen {
  /** A router pattern, with `:name` for a parameter. */
  path: string;
  title: string;
  /** Names the chunk and, in a remote, the exposed module. */
  module: string;
  /** Its default export draws the screen. */
  file: string;
  /** For a screen that visitors see first. `unlessQuery` names the parameters that change what it first draws. */
  prerender?: { unlessQuery: string[] };
}

/** What the shell or a remote tells its build about itself. */
export interface Part {
  folder: string;
  screens: PartScreen[];
  /** The shell's: a file whose default export is the element that stands around a prerendered screen. */
  frame?: string;
  navigation?: { label: string; path: string; place: "header" | "footer" }[];
}

export interface BuildOptions {
  /** A build for the development server: hot reload, and no hashes. */
  development?: boolean;
}

/** A part is named for its package, less any scope, since a pipeline may check it out into a folder of any name. */
export function partName(folder: string): string {
  const { name = folder }: { name?: string } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return basename(name);
}
