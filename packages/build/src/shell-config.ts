import { readFileSync } from "node:fs";
import { join } from "node:path";
import { rspack, type Configuration } from "@rspack/core";
import { baseConfig } from "./base-config.ts";
import type { BuildOptions, Part } from "./part.ts";
import { releasePlugin } from "./release-plugin.ts";
import {
  FEDERATION_RUNTIME,
  federationVersion,
  installedVersion,
  SHARED_MODULES,
  sharedExports,
  sharedModulesSource,
} from "./shared-modules.ts";

export interface Shell extends Part {
  entry: string;
  icon: string;
  /** Plain scripts that the page runs inline, before it paints. */
  headScripts: string[];
}

/** The federation runtime ships the code for both values of any flag that the build leaves unset. */
const FEDERATION_FLAGS = {
  ENV_TARGET: '"web"',
  FEDERATION_DEBUG: "false",
  FEDERATION_OPTIMIZE_NO_REMOTE: "false",
  FEDERATION_OPTIMIZE_NO_SHARED: "false",
  FEDERATION_OPTIMIZE_NO_SNAPSHOT_PLUGIN: "true",
};

/** Without its comments, and without carriage returns, which a browser drops before it takes the script's hash. */
function inlined(path: string): string {
  return readFileSync(path, "utf8")
    .replace(/^\s*\/\/.*\r?\n|\r/gm, "")
    .trim();
}

/** The shell names no remote here. It uses the federation runtime alone, and registers remotes in the browser. */
export function shellConfig(shell: Shell, options: BuildOptions = {}): Configuration {
  const { folder } = shell;
  const base = baseConfig(shell, options);
  const headScripts = [
    ...shell.headScripts.map((script) => join(folder, script)),
    ...(options.development ? [join(import.meta.dirname, "refresh-hook.js")] : []),
  ];
  const sharedFile = join(folder, "watchpost-shared.js");
  const provides = Object.keys(SHARED_MODULES).map((name) => [
    name,
    { version: installedVersion(name, folder), exports: sharedExports(name, folder) },
  ]);
  return {
    ...base,
    entry: { shell: shell.entry },
    resolve: { alias: { "watchpost-shared": sharedFile } },
    plugins: [
      ...(base.plugins ?? []),
      new rspack.experiments.VirtualModulesPlugin({ [sharedFile]: sharedModulesSource(folder) }),
      new rspack.DefinePlugin(FEDERATION_FLAGS),
      new rspack.CopyRspackPlugin({ patterns: [{ from: shell.icon, to: "icon.svg" }] }),
      releasePlugin(shell, options, "shell", ({ entryFiles }) => ({
        role: "shell",
        styles: entryFiles.filter((file) => file.endsWith(".css")),
        headScript: headScripts.map(inlined).join("\n"),
        provides: {
          [FEDERATION_RUNTIME]: { version: federationVersion(), exports: [] },
          ...Object.fromEntries(provides),
        },
      })),
    ],
  };
}
