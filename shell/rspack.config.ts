import type { BuildOptions } from "@watchpost/build/part";
import { shellConfig } from "@watchpost/build/shell-config";
import { LEGAL_SCREENS } from "./src/legal/legal-screens.ts";

const shell = {
  folder: import.meta.dirname,
  entry: "./src/main.tsx",
  icon: "./src/layout/icon.svg",
  headScripts: ["./src/theme/before-paint.js", "./src/hydration/keep-early-press.js"],
  frame: "./src/layout/frame.tsx",
  screens: LEGAL_SCREENS.map(({ path, title, module }) => ({
    path,
    title,
    module,
    file: `./src/legal/${module}.tsx`,
    prerender: { unlessQuery: [] },
  })),
};

export default (options?: BuildOptions): ReturnType<typeof shellConfig> => shellConfig(shell, options);
