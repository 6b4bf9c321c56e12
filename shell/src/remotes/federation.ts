import { createInstance } from "@module-federation/enhanced/runtime";
import * as runtimeCore from "@module-federation/runtime-tools/runtime-core";
import { sharedModules } from "watchpost-shared";
import { useWaitingNavigate } from "../routing/use-waiting-navigate.ts";
import type { Federation } from "./remote-loader.ts";

function containerName(name: string): string {
  return name.replaceAll("-", "_");
}

/** The Module Federation runtime, which starts with no remotes. */
export function federation(): Federation {
  // Remotes are built without the runtime's core, and look for it under this name.
  Object.assign(globalThis, { _FEDERATION_RUNTIME_CORE: runtimeCore });

  Object.assign(sharedModules["react-router-dom"]?.exports ?? {}, { useNavigate: useWaitingNavigate });

  const hashes = new Map<string, string>();
  const shared = Object.entries(sharedModules).map(([name, { version, exports }]) => [
    name,
    { version, lib: () => exports, shareConfig: { singleton: true, requiredVersion: false } },
  ]);
  const runtime = createInstance({
    name: "shell",
    remotes: [],
    shared: Object.fromEntries(shared),
    shareStrategy: "loaded-first",
    plugins: [
      {
        name: "integrity",
        createScript({ url }) {
          const integrity = hashes.get(url);
          if (integrity === undefined) throw new Error(`The composition has no hash for ${url}`);
          return Object.assign(document.createElement("script"), { src: url, integrity, crossOrigin: "anonymous" });
        },
      },
    ],
  });

  return {
    register({ name, entry, integrity }) {
      const url = new URL(entry, location.href).href;
      hashes.set(url, integrity);
      // Chunks that an earlier try left here would be taken for this release's own.
      Reflect.deleteProperty(globalThis, `${containerName(name)}_chunks`);
      // So would its stylesheet and stalled scripts, which Rspack finds by their chunk's id and not by their address.
      for (const left of document.querySelectorAll(`[data-rspack^="${containerName(name)}:"]`)) left.remove();
      runtime.registerRemotes([{ name: containerName(name), entry: url }], { force: true });
    },
    load: (name, module) => runtime.loadRemote(`${containerName(name)}/${module}`),
  };
}
