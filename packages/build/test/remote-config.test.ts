import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../../..");
const CONFIG = `import { remoteConfig } from "@watchpost/build/remote-config";
export default remoteConfig({ folder: import.meta.dirname, screens: [{ path: "/a", title: "A", module: "a", file: "./a.ts" }] });`;

let parent;
beforeAll(() => {
  // Inside the project, so that the remote finds its packages.
  mkdirSync(join(ROOT, "node_modules/.cache"), { recursive: true });
  parent = mkdtempSync(join(ROOT, "node_modules/.cache/remote-"));
});
afterAll(() => rmSync(parent, { recursive: true }));

function build(source, config = CONFIG) {
  const cwd = join(parent, "mfe-sample");
  mkdirSync(cwd, { recursive: true });
  const files = { "package.json": '{ "version": "2.0.0" }', "rspack.config.mjs": config, "a.ts": source };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const { status, stdout, stderr } = spawnSync(join(ROOT, "node_modules/.bin/rspack"), ["build"], {
    cwd,
    env: process.env,
    encoding: "utf8",
  });
  return status === 0 ? JSON.parse(readFileSync(join(cwd, "dist/release.json"), "utf8")) : stdout + stderr;
}

test("a release says what its code uses, and its version changes with the code and only then", () => {
  const source = 'export { Link as default } from "react-router-dom";';
  const first = build(source);
  expect(first).toMatchObject({ name: "mfe-sample", version: expect.stringMatching(/^2\.0\.0-/), operations: [] });
  expect(first.needs).toEqual({
    "@module-federation/runtime": { version: expect.stringMatching(/^\^2\./), exports: [] },
    "react-router-dom": { version: expect.stringMatching(/^\^7\./), exports: ["Link"] },
  });
  expect(build(source).version).toBe(first.version);
  expect(build(`${source} export const more = 1;`).version).not.toBe(first.version);
});

test("a build fails on an export that the shell does not share", () => {
  expect(build('import { useBlocker } from "react-router-dom"; export default () => useBlocker(true);')).toMatch(
    /does not share "useBlocker" from react-router-dom/,
  );
});

test("an export that is reached through React's default one counts as used", () => {
  expect(build('import React from "react"; export default () => React.useId();').needs.react.exports).toEqual([
    "default",
    "useId",
  ]);
});

describe("a public screen", () => {
  const config = CONFIG.replace('"./a.ts"', '"./a.ts", prerender: { unlessQuery: [] }');
  const buildScreen = (drawing) =>
    build(
      `import { useHost } from "@watchpost/host";
      import { WithSite } from "@watchpost/ui/with-site";
      import { createElement as h } from "react";
      export default () => ${drawing};`,
      config,
    );

  test("is drawn with a place for each fact, and leaves what a deployment may lack to the browser", () => {
    const company = "h(WithSite, { fallback: 'someone' }, (site) => site.company ?? 'nobody')";
    const { screens } = buildScreen(`h("p", null, useHost().hasRoute("/b") && useHost().site.productName, ${company})`);
    expect(screens[0].prerendered).toMatchObject({ links: ["/b"] });
    const template = readFileSync(join(parent, "mfe-sample/dist", screens[0].prerendered.file), "utf8");
    expect(template).toMatch(/^<p>\{\{site.productName\}\}<!--\$!-->.*someone<!--\/\$--><\/p>$/);
  });

  test.each([
    [
      "a fact that a build cannot know",
      "useHost().site.company",
      /\/a cannot be prerendered.*cannot know site.company/,
    ],
    ["a form that would put its fields in the address", 'h("form")', /A form needs method=/],
  ])("fails its build on %s", (_fault, drawing, message) => {
    expect(buildScreen(drawing)).toMatch(message);
  });
});
