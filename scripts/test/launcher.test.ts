import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listen } from "@watchpost/lab/listen";
import { archiveFor, unpackDownload } from "../launcher/mongodb.mjs";

let folder;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), "launcher-"))));
afterEach(() => rmSync(folder, { recursive: true }));

const program = (name, script) => writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });

/** The launcher on a machine whose only programs are those that the test has written. */
function launch(task) {
  const env = { PATH: folder, XDG_CACHE_HOME: folder, MONGODB_DOWNLOAD_URL: "http://127.0.0.1:1" };
  return spawnSync(process.execPath, [join(import.meta.dirname, "../launch.mjs"), task], { env, encoding: "utf8" });
}

test("an old Node with no micromamba stops with the command to type", () => {
  program("node", "echo v20.0.0");
  expect(launch("start")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("\n  nvm install 24\n"),
  });
});

test("an install that fails stops with the command that failed, on conda-forge alone", () => {
  program("micromamba", "exit 1");
  expect(launch("start").stderr).toMatch(
    /\n {2}\S+micromamba create .* --override-channels --channel conda-forge nodejs=24\n$/,
  );
});

test("with no way to get MongoDB, it says what to do", () => {
  program("node", "echo v24.0.0");
  expect(launch("start")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/MongoDB 8 could not be installed[^]*MONGODB_URI/),
  });
});

test.each([
  ["linux", "x64", 'ID=debian\nVERSION_ID="12"', "linux/mongodb-linux-x86_64-debian12-8.0.4.tgz"],
  [
    "linux",
    "arm64",
    'ID=ubuntu\nID_LIKE=debian\nVERSION_ID="24.04"',
    "linux/mongodb-linux-aarch64-ubuntu2404-8.0.4.tgz",
  ],
  ["darwin", "arm64", "", "osx/mongodb-macos-arm64-8.0.4.tgz"],
  ["linux", "x64", "ID=alpine", undefined],
])("MongoDB's archive for %s %s", (platform, arch, osRelease, archive) => {
  expect(archiveFor(platform, arch, osRelease)).toBe(archive);
});

test("a download is unpacked only when it matches its hash", async () => {
  mkdirSync(join(folder, "mongodb/bin"), { recursive: true });
  program("mongodb/bin/mongod", "echo v8.0.0");
  const archive = execFileSync("tar", ["-cz", "mongodb"], { cwd: folder });
  const files = {
    "/good": archive,
    "/good.sha256": `${createHash("sha256").update(archive).digest("hex")}  good`,
    "/bad": archive,
    "/bad.sha256": "0",
  };
  const { port, close } = await listen(createServer((request, response) => response.end(files[request.url])));

  await expect(unpackDownload(`http://127.0.0.1:${port}/bad`, join(folder, "out"))).rejects.toThrow("does not match");
  await unpackDownload(`http://127.0.0.1:${port}/good`, join(folder, "out"));
  expect(readFileSync(join(folder, "out/bin/mongod"), "utf8")).toContain("v8.0.0");
  await close();
});
