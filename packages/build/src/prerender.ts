import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { rspack, type Configuration } from "@rspack/core";
import { baseConfig } from "./base-config.ts";
import type { Part } from "./part.ts";

export interface Drawing {
  html: string;
  links: string[];
  reads: string[];
}

/** The key of the shell's frame among the drawings. Every other key is a screen's path. */
export const FRAME = "frame";

function writeEntry({ screens, frame }: Part): string {
  const lines = screens
    .filter((screen) => screen.prerender)
    .map(({ path, file }) => ({ key: JSON.stringify(path), from: JSON.stringify(file) }))
    .map(({ key, from }) => `${key}: async () => prerenderScreen((await import(${from})).default, ${key})`);
  if (frame) lines.push(`${FRAME}: async () => prerenderPart((await import(${JSON.stringify(frame)})).default, "/")`);
  return `import { prerenderPart, prerenderScreen } from "@watchpost/host/prerender";
export const drawers = { ${lines.join(",\n")} };`;
}

/** The same sources and class names as the browser's build, in one file for Node. */
function nodeConfig(part: Part, outputFolder: string): Configuration {
  const base = baseConfig(part, {});
  const entry = join(part.folder, "watchpost-prerender.js");
  return {
    ...base,
    target: "node24",
    entry,
    output: {
      path: outputFolder,
      filename: "prerender.cjs",
      uniqueName: base.output?.uniqueName ?? "",
      library: { type: "commonjs-static" },
      asyncChunks: false,
    },
    optimization: { minimize: false, concatenateModules: false },
    plugins: [new rspack.experiments.VirtualModulesPlugin({ [entry]: writeEntry(part) })],
  };
}

/** Draws a part's public screens. Its code runs here, in its own build, so that none has to run in the server. */
export async function prerender(part: Part): Promise<Map<string, Drawing>> {
  const drawings = new Map<string, Drawing>();
  if (!part.frame && !part.screens.some((screen) => screen.prerender)) return drawings;
  const folder = await mkdtemp(join(tmpdir(), "watchpost-prerender-"));
  const compiler = rspack(nodeConfig(part, folder));
  try {
    const stats = await promisify(compiler.run.bind(compiler))();
    if (stats?.hasErrors()) throw new Error(stats.toString("errors-only"));
    const built = pathToFileURL(join(folder, "prerender.cjs")).href;
    const { drawers }: { drawers: Record<string, () => Promise<Drawing>> } = await import(built);
    for (const [key, draw] of Object.entries(drawers)) {
      const drawing = await draw().catch((error: Error) => {
        const reason = typeof error.cause === "string" ? error.cause : error.message;
        throw new Error(`${key} cannot be prerendered. ${reason}`, { cause: error });
      });
      drawings.set(key, drawing);
    }
    return drawings;
  } finally {
    await promisify(compiler.close.bind(compiler))();
    await rm(folder, { recursive: true });
  }
}
