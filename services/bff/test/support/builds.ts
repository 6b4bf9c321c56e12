import { createHash } from "node:crypto";
import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";

const ROLES = {
  shell: { role: "shell", styles: [], headScript: "void 0", provides: {}, screens: [] },
  "mfe-shop": {
    role: "remote",
    needs: {},
    screens: [{ path: "/shop/:id", title: "Shop", module: "shop", preload: ["shop.css"] }],
  },
  "mfe-staff": {
    role: "remote",
    needs: {},
    screens: ["/admin-login", "/marketer-portal"].map((path) => ({ path, title: "Staff", module: "a", preload: [] })),
  },
};

/** Writes a small build under `parent`, and gives its folder. */
export async function writeBuild(parent, name, { version = "1.0.0", code = `// ${name}`, more, texts } = {}) {
  const folder = await mkdtemp(join(parent, name));
  const contents = { "entry.js": code, "shop.css": "p{}", ...texts };
  const files = Object.entries(contents).map(([path, text]) => ({
    path,
    bytes: text.length,
    integrity: `sha384-${createHash("sha384").update(text).digest("base64")}`,
  }));
  contents["release.json"] = JSON.stringify({
    name,
    version,
    entry: "entry.js",
    files,
    navigation: [],
    operations: [],
    ...ROLES[name],
    ...more,
  });
  await Promise.all(Object.entries(contents).map(([path, text]) => writeFile(join(folder, path), text)));
  return folder;
}
