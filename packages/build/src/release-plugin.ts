import { createHash } from "node:crypto";
import { join } from "node:path";
import { rspack, type Compilation, type Compiler, type RspackPluginInstance } from "@rspack/core";
import { partName, type BuildOptions, type Part, type PartScreen } from "./part.ts";
import { FRAME, prerender, type Drawing } from "./prerender.ts";
import { SHARED_MODULES, readVersion } from "./shared-modules.ts";

const NAME = "WatchpostRelease";
const OPERATION_FILE = /\/api\/operations\/[\w-]+(?:\.[jt]s)?$/;

/** What a build turned out to contain. */
export interface Built {
  entryFiles: string[];
  /** For each shared module that the code imports, the exports that it uses. */
  sharedUses: Map<string, Set<string>>;
  compilation: Compilation;
}

function listImports(compilation: Compilation): { request: string; names: string[] }[] {
  return [...compilation.modules].flatMap((module) =>
    module.dependencies.flatMap(({ request, ids = [] }) =>
      // `React.useId` is a use of `useId` as much as of the default export.
      request ? [{ request, names: ids.slice(0, ids[0] === "default" ? 2 : 1) }] : [],
    ),
  );
}

/** An operation's id is the name of its export, in kebab case. */
function listOperations(imports: ReturnType<typeof listImports>): string[] {
  const names = imports.filter(({ request }) => OPERATION_FILE.test(request)).flatMap((one) => one.names);
  return [...new Set(names)].map((name) => name.replace(/[A-Z]/g, "-$&").toLowerCase()).toSorted();
}

function listFiles(compilation: Compilation, group: string): string[] {
  return [...(compilation.namedChunkGroups.get(group)?.getFiles() ?? [])].filter((file) =>
    /(?<!\.hot-update)\.(?:js|css)$/.test(file),
  );
}

type Templates = Map<string, Omit<Drawing, "html"> & { file: string }>;

async function emitTemplates(part: Part, compilation: Compilation): Promise<Templates> {
  const templates: Templates = new Map();
  for (const [key, { html, ...facts }] of await prerender(part)) {
    const file = `prerendered/${createHash("sha256").update(html).digest("hex").slice(0, 10)}.mustache`;
    if (!compilation.getAsset(file)) compilation.emitAsset(file, new rspack.sources.RawSource(html));
    templates.set(key, { file, ...facts });
  }
  return templates;
}

function describeScreen(screen: PartScreen, compilation: Compilation, templates: Templates): object {
  const { path, title, module } = screen;
  const template = templates.get(path);
  const prerendered = template && { ...template, ...screen.prerender };
  return { path, title, module, preload: listFiles(compilation, module), prerendered };
}

/** Writes `release.json`: a build's files and their hashes, its screens, and what it needs, all read from the build. */
export function releasePlugin(
  part: Part,
  { development }: BuildOptions,
  entry: string,
  describeRole: (built: Built) => object,
): RspackPluginInstance {
  const describe = async (compilation: Compilation, imports: ReturnType<typeof listImports>): Promise<object> => {
    const templates: Templates = development ? new Map() : await emitTemplates(part, compilation);
    const sharedUses = new Map<string, Set<string>>();
    for (const { request, names } of imports.filter((one) => one.request in SHARED_MODULES)) {
      sharedUses.set(request, new Set([...(sharedUses.get(request) ?? []), ...names]));
    }
    const files = compilation.getAssets().map(({ name, source }) => ({
      path: name,
      integrity: `sha384-${createHash("sha384").update(source.buffer()).digest("base64")}`,
      bytes: source.size(),
    }));
    const entryFiles = listFiles(compilation, entry);
    return {
      ...describeRole({ entryFiles, sharedUses, compilation }),
      entry: entryFiles.find((file) => file.endsWith(".js")),
      files: files.toSorted((a, b) => a.path.localeCompare(b.path, "en")),
      screens: part.screens.map((screen) => describeScreen(screen, compilation, templates)),
      frame: templates.get(FRAME),
      navigation: part.navigation ?? [],
      operations: listOperations(imports),
    };
  };

  return {
    apply(compiler: Compiler) {
      compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
        let imports: ReturnType<typeof listImports> = [];
        // Later, concatenation merges modules and hides their imports.
        compilation.hooks.finishModules.tap(NAME, () => void (imports = listImports(compilation)));
        compilation.hooks.processAssets.tapPromise(
          { name: NAME, stage: rspack.Compilation.PROCESS_ASSETS_STAGE_REPORT },
          async () => {
            const contents = await describe(compilation, imports);
            // The same contents always get the same version, and other contents never do.
            const digest = createHash("sha256").update(JSON.stringify(contents)).digest("hex").slice(0, 12);
            const release = {
              name: partName(part.folder),
              version: `${readVersion(join(part.folder, "package.json"))}-${digest}`,
              ...contents,
            };
            compilation.emitAsset("release.json", new rspack.sources.RawSource(JSON.stringify(release, null, 2)));
          },
        );
      });
    },
  };
}
