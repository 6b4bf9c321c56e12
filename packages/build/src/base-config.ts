import { join } from "node:path";
import { rspack, type Configuration } from "@rspack/core";
import { ReactRefreshRspackPlugin } from "@rspack/plugin-react-refresh";
import { partName, type BuildOptions, type Part } from "./part.ts";

/** The oldest browsers with `light-dark()` and CSS nesting, which the styles use as they are. */
const BROWSERS = ["chrome >= 123", "edge >= 123", "firefox >= 120", "safari >= 17.5"];

/**
 * Has Chrome compile a script's functions on another thread as it arrives, and not on the main one as each is first called.
 * It is added after the minifier, which would drop it.
 */
const COMPILE_HINT = {
  banner: "//# allFunctionsCalledOnLoad",
  raw: true,
  test: /\.js$/,
  stage: rspack.Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE_SIZE + 1,
};

/** A container's name is a global, so it must be an identifier. */
export function containerName(folder: string): string {
  return partName(folder).replaceAll("-", "_");
}

export function developmentFolder(folder: string): string {
  return join(folder, "node_modules/.cache/development");
}

export function baseConfig({ folder }: Part, { development = false }: BuildOptions): Configuration {
  const hash = development ? "" : ".[contenthash:10]";
  const react = { runtime: "automatic", development, refresh: development };
  return {
    name: partName(folder),
    context: folder,
    mode: development ? "development" : "production",
    devtool: development && "source-map",
    target: `browserslist:${BROWSERS.join(", ")}`,
    lazyCompilation: false,
    performance: false,
    stats: "errors-warnings",
    output: {
      path: development ? developmentFolder(folder) : join(folder, "dist"),
      clean: true,
      // Files are found beside the entry, wherever a release is mounted.
      publicPath: development ? `/dev/${partName(folder)}/` : "auto",
      uniqueName: containerName(folder),
      chunkLoadingGlobal: `${containerName(folder)}_chunks`,
      crossOriginLoading: "anonymous",
      filename: `[name]${hash}.js`,
      chunkFilename: `[name]${hash}.js`,
      cssFilename: `[name]${hash}.css`,
      cssChunkFilename: `[name]${hash}.css`,
    },
    // One stylesheet a part. A component's rules repeated in a later chunk would override rules that came between.
    optimization: {
      // Left to itself, the minifier writes only what a browser of 2009 could run, which is longer.
      minimizer: [
        new rspack.SwcJsMinimizerRspackPlugin({ minimizerOptions: { ecma: 2022, compress: { passes: 3 } } }),
        new rspack.LightningCssMinimizerRspackPlugin(),
      ],
      // No file outlives its release, so ids need not stay the same from one build to the next, and can be the shortest.
      ...(!development && { moduleIds: "natural", mangleExports: "size" }),
      splitChunks: {
        // A small file compresses so badly that a copy of its modules in each screen costs less.
        minSize: 40_000,
        cacheGroups: {
          styles: { name: "styles", type: /^css/, chunks: "async", enforce: true },
          // For the same reasons, libraries get no file of their own.
          defaultVendors: false,
        },
      },
    },
    // Each module styles only its own classes, so their order in that stylesheet does not matter.
    ignoreWarnings: [/Conflicting order/],
    module: {
      rules: [
        {
          test: /\.tsx?$/,
          loader: "builtin:swc-loader",
          options: { detectSyntax: "auto", jsc: { transform: { react } }, env: { targets: BROWSERS } },
        },
        { test: /\.css$/, type: "css/auto" },
      ],
      // Custom properties stay global, since tokens cross from one module to another.
      parser: { "css/auto": { namedExports: false, dashedIdents: false } },
      // Each part bundles its own copy of a component, so its class names must be its own too.
      generator: {
        "css/auto": {
          localIdentName: development ? "[uniqueName]-[local]-[hash]" : "[local]-[hash]",
          exportsConvention: "camel-case-only",
        },
      },
    },
    plugins: development
      ? [new ReactRefreshRspackPlugin()]
      : [new rspack.BannerPlugin(COMPILE_HINT), new rspack.SubresourceIntegrityPlugin({ hashFuncNames: ["sha384"] })],
  };
}
