import { render } from "@testing-library/react";
import { MemoryRouter } from "react-router-dom";
import { App } from "../../src/app.tsx";
import { RemoteLoader } from "../../src/remotes/remote-loader.ts";
import { RouteTable } from "../../src/routing/routes.ts";

export function remote(name, path, navigation = [{ label: name, path, place: "header" }]) {
  const entry = `/static/${name}/1.0.0/entry.js`;
  return {
    name,
    version: "1.0.0",
    entry,
    integrity: "sha384-a",
    routes: [path],
    screens: [{ path, title: name, module: "screen" }],
    navigation,
  };
}

/** The whole shell, with `load` in place of the federation runtime, which needs a real browser. */
export function renderShell(path, { remotes = [], load, site, viewer } = {}) {
  const registered = [];
  const reports = [];
  const report = (outcome, release) => reports.push(`${release?.version ?? "shell"} ${outcome}`);
  const scanner = { userAgent: "Watchpost/1.0", seconds: 15, requests: 40, ports: [443], blocklists: [] };
  const boot = {
    viewer,
    composition: { remotes },
    site: { productName: "Lookout", reportHours: 24, scanner, ...site },
  };
  const loader = new RemoteLoader(
    {
      register: ({ entry }) => registered.push(entry),
      load: async (name) => ({ default: await load(name, registered.at(-1)) }),
    },
    report,
  );
  render(
    <MemoryRouter initialEntries={[path]}>
      <App boot={boot} routes={new RouteTable(boot.composition, loader, report)} report={report} />
    </MemoryRouter>,
  );
  return { registered, reports };
}
