import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { toolFolder } from "../../scripts/launcher/toolchain.mjs";

function node20Folder() {
  if (process.env.NODE_20_BIN) return process.env.NODE_20_BIN;
  const prefix = toolFolder("node-20");
  const flags = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  if (!existsSync(join(prefix, "bin/node")))
    execFileSync("micromamba", ["create", ...flags, "--prefix", prefix, "nodejs=20"], { env: process.env });
  return join(prefix, "bin");
}

/** Fills a folder to be the whole of PATH: this machine's programs, but with Node 20, no mongod and none of our tools. */
export function oldMachinePath(folder) {
  const programs = new Map();
  const isOurs = (path) => path.includes("node_modules") || path.startsWith(dirname(toolFolder("node")));
  for (const path of process.env.PATH.split(delimiter).toReversed())
    if (existsSync(path) && !isOurs(path)) for (const name of readdirSync(path)) programs.set(name, join(path, name));
  programs.delete("mongod");
  const node20 = node20Folder();
  for (const name of ["node", "npm", "npx"]) programs.set(name, join(node20, name));

  mkdirSync(folder);
  for (const [name, path] of programs) symlinkSync(path, join(folder, name));
  return folder;
}
