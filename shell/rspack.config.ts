import type { BuildOptions } from "@watchpost/build/part";
import { shellConfig } from "@watchpost/build/shell-config";
import { LEGAL_SCREENS } from "./src/legal/legal-screens.ts";

const shell = {
  folder: import.meta.dirname,
  entry: "./src/main.tsx",
  icon: "./src/layout/icon.svg",
  headScript: "./src/theme/before-paint.js",
  screens: LEGAL_SCREENS.map(({ path, title, module }) => ({ path, title, module })),
};

export default (options?: BuildOptions): ReturnType<typeof shellConfig> => shellConfig(shell, options);
