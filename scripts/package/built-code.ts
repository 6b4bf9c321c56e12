import { globSync, readFileSync, statSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { join } from "node:path";
import { ROOT } from "../launcher/shell.mjs";
import { relinked } from "./relink.ts";
import type { Workspace } from "./workspaces.ts";

export type PackageFile = [path: string, contents: string | Buffer];

/** The files that match, by their paths from the root. */
export function filesMatching(patterns: string[]): PackageFile[] {
  return globSync(patterns, { cwd: ROOT, exclude: ["**/*.d.ts", "**/*.test.*"] })
    .filter((path) => statSync(join(ROOT, path)).isFile())
    .map((path) => [path, readFileSync(join(ROOT, path))]);
}

/** Types are stripped as Node strips them in a checkout, so the same code runs, and a stack trace has the same lines. */
export function builtCode(shipped: Workspace[]): PackageFile[] {
  return filesMatching(shipped.map(({ folder }) => `${folder}/src/**`)).map(([path, contents]) =>
    path.endsWith(".ts")
      ? [path.replace(/\.ts$/, ".js"), relinked(stripTypeScriptTypes(contents.toString()), path, shipped)]
      : [path, contents],
  );
}
