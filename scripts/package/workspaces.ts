import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { ROOT } from "../launcher/shell.mjs";

const manifestSchema = z.object({
  name: z.string(),
  version: z.string(),
  workspaces: z.array(z.string()).default([]),
  dependencies: z.record(z.string(), z.string()).default({}),
});

export type Workspace = z.infer<typeof manifestSchema> & { folder: string };

export function workspaceAt(folder: string): Workspace {
  return { ...manifestSchema.parse(JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8"))), folder };
}

/** The command's workspace, and each that it depends on. */
export function shippedWorkspaces(): Workspace[] {
  const patterns = workspaceAt(".").workspaces.map((pattern) => `${pattern}/package.json`);
  const all = globSync(patterns, { cwd: ROOT }).map((path) => workspaceAt(dirname(path)));
  const shipped = new Set(all.filter(({ name }) => name === "@watchpost/cli"));
  for (const { dependencies } of shipped) for (const one of all) if (one.name in dependencies) shipped.add(one);
  return [...shipped];
}

/** npm reads only the root's dependencies when it installs the package. Gives each way in which those are wrong. */
export function dependencyFaults(root: Workspace, shipped: Workspace[]): string[] {
  const needed = shipped.flatMap(({ folder, dependencies }) =>
    Object.entries(dependencies)
      .filter(([name]) => !shipped.some((one) => one.name === name))
      .map(([name, range]) => ({ folder, name, range })),
  );
  return [
    ...needed
      .filter(({ name, range }) => root.dependencies[name] !== range)
      .map(({ folder, name, range }) => `${folder} depends on "${name}": "${range}", so the root package.json must.`),
    ...Object.keys(root.dependencies)
      .filter((name) => !needed.some((one) => one.name === name))
      .map((name) => `The root package.json depends on "${name}", which no shipped workspace does.`),
  ];
}
