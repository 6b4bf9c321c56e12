import { fileURLToPath } from "node:url";
import { ModuleFederationPlugin } from "@module-federation/enhanced/rspack";
import { rspack, type Configuration } from "@rspack/core";
import { baseConfig, containerName } from "./base-config.ts";
import type { BuildOptions, Part } from "./part.ts";
import { releasePlugin, type Built } from "./release-plugin.ts";
import {
  FEDERATION_RUNTIME,
  federationVersion,
  installedVersion,
  SHARED_MODULES,
  sharedExports,
} from "./shared-modules.ts";

export type Remote = Omit<Part, "frame">;

/** The routes, with their titles, that `src/features/FEATURE/NAME-screen.tsx` draws. `screen` is "FEATURE/NAME". */
export function screensOf(screen: string, titles: Record<string, string>): Remote["screens"] {
  const module = screen.replace(/.*\//, "");
  const file = `./src/features/${screen}-screen.tsx`;
  return Object.entries(titles).map(([path, title]) => ({ path, title, module, file }));
}

/** The same, for screens that are drawn in the build too. `unlessQuery` names the parameters that change their first drawing. */
export function publicScreensOf(
  screen: string,
  titles: Record<string, string>,
  unlessQuery: string[] = [],
): Remote["screens"] {
  return screensOf(screen, titles).map((one) => ({ ...one, prerender: { unlessQuery } }));
}

/** Rspack asks for the CommonJS federation runtime by its path, and that cannot be tree shaken. */
function esmRuntimeAliases(): Record<string, string> {
  const pairs = ["runtime", "webpack-bundler-runtime"].map((name) => {
    const esm = fileURLToPath(import.meta.resolve(`@module-federation/${name}`));
    return [esm.replace(/\.js$/, ".cjs"), esm];
  });
  return Object.fromEntries(pairs);
}

function listNeeds({ sharedUses, compilation }: Built, folder: string): object {
  const needs = [...sharedUses].map(([name, used]) => {
    const offered = sharedExports(name, folder);
    for (const missing of [...used].filter((one) => !offered.includes(one) && SHARED_MODULES[name] !== "whole")) {
      compilation.errors.push(
        new rspack.WebpackError(`The shell does not share "${missing}" from ${name}. It shares ${offered.join(", ")}.`),
      );
    }
    return [name, { version: `^${installedVersion(name, folder)}`, exports: [...used].toSorted() }] as const;
  });
  return {
    [FEDERATION_RUNTIME]: { version: `^${federationVersion()}`, exports: [] },
    ...Object.fromEntries(needs.toSorted(([a], [b]) => a.localeCompare(b, "en"))),
  };
}

export function remoteConfig(remote: Remote, options: BuildOptions = {}): Configuration {
  const { folder } = remote;
  const base = baseConfig(remote, options);
  const name = containerName(folder);
  const shared = Object.keys(SHARED_MODULES).map((module) => [
    module,
    { singleton: true, import: false, requiredVersion: `^${installedVersion(module, folder)}` },
  ]);
  return {
    ...base,
    entry: {},
    resolve: { alias: esmRuntimeAliases() },
    plugins: [
      ...(base.plugins ?? []),
      new ModuleFederationPlugin({
        name,
        filename: options.development ? "entry.js" : "entry.[contenthash:10].js",
        exposes: Object.fromEntries(
          remote.screens.map(({ module, file }) => [`./${module}`, { import: file, name: module }]),
        ),
        shared: Object.fromEntries(shared),
        // Any other strategy waits for every remote, so one dead remote would blank the site.
        shareStrategy: "loaded-first",
        experiments: {
          externalRuntime: true,
          optimization: { target: "web", disableRemote: true, disableSnapshot: true },
        },
        manifest: false,
        // Either of these would make the build listen on every network interface.
        dts: false,
        dev: false,
      }),
      releasePlugin(remote, options, name, (built) => ({ role: "remote", needs: listNeeds(built, folder) })),
    ],
  };
}
