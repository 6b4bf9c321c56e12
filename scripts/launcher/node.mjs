import { SetupError } from "./shell.mjs";
import { provide } from "./toolchain.mjs";

export const NODE_MAJOR = 24;

export async function ensureNode() {
  if (await provide({ program: "node", leastMajor: NODE_MAJOR, condaPackage: "nodejs=24" })) return;
  throw new SetupError(
    [
      `Watchpost needs Node 24, and this is Node ${process.versions.node}. Install it from https://nodejs.org, or with nvm:`,
      "  nvm install 24",
      "Or install micromamba, and the next run will fetch Node by itself:",
      '  "${SHELL}" <(curl -L micro.mamba.pm/install.sh)',
    ].join("\n"),
  );
}
