import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { ROOT } from "../launcher/shell.mjs";
import type { Workspace } from "./workspaces.ts";

/** Any path to a source file, and not only an import's, since a child process is named by one. */
const SOURCE_PATH = /"([\w./-]+)\.ts"/g;
const WORKSPACE_IMPORT = /(?<=\bfrom |\bimport[ (]\s*)"(@watchpost\/[\w-]+)\/([^"]+)"/g;

/** Points the code of the file at `path` to built files, by relative paths, since an install has no workspaces. */
export function relinked(code: string, path: string, shipped: Workspace[]): string {
  const here = dirname(path);
  return code
    .replace(SOURCE_PATH, (whole, stem: string) =>
      existsSync(join(ROOT, here, `${stem}.ts`)) ? `"${stem}.js"` : whole,
    )
    .replace(WORKSPACE_IMPORT, (whole, name: string, module: string) => {
      const workspace = shipped.find((one) => one.name === name);
      if (!workspace) throw new Error(`${path} imports ${whole}, which is not in the package.`);
      const to = relative(here, join(workspace.folder, "src", module));
      return `"${to.startsWith(".") ? to : `./${to}`}.js"`;
    });
}
