import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "../launcher/shell.mjs";
import type { PackageFile } from "./built-code.ts";
import { relinked } from "./relink.ts";
import type { Workspace } from "./workspaces.ts";

const ENTRY = "services/cli/src/library.d.ts";
const PROJECT = join(import.meta.dirname, "tsconfig.library.json");

/** The library's types: its entry's declarations, and those that they lead to. */
export function declarations(shipped: Workspace[]): PackageFile[] {
  const emitted = mkdtempSync(join(tmpdir(), "watchpost-types-"));
  try {
    execFileSync(join(ROOT, "node_modules/.bin/tsc"), ["--project", PROJECT, "--outDir", emitted], {
      stdio: "inherit",
    });
    const files: PackageFile[] = [];
    const reached = new Set([ENTRY]);
    for (const path of reached) {
      const code = relinked(readFileSync(join(emitted, path), "utf8"), path, shipped);
      for (const [, stem] of code.matchAll(/"(\.[\w./-]+)\.js"/g)) reached.add(join(dirname(path), `${stem}.d.ts`));
      files.push([path, code]);
    }
    return files;
  } finally {
    rmSync(emitted, { recursive: true });
  }
}
