import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startLab } from "@watchpost/lab/lab";
import { addSamplePeople } from "@watchpost/lab/sample-people";
import { SAMPLES } from "@watchpost/lab/samples";

const MAIN = join(import.meta.dirname, "../../src/main.ts");

/** Starts a program in a process group of its own, as a terminal does. */
export function launch([program, ...args], options) {
  const child = spawn(program, args, { ...options, detached: true });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  const says = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () => pattern.test(output.stdout) && resolve(pattern.exec(output.stdout));
      child.stdout.on("data", look);
      look();
      void ended.then(({ stderr }) => reject(new Error(`It ended without saying ${pattern}:\n${stderr}`)));
    });
  return { child, ended, says };
}

/** The real command as a process, wired to a lab that has the sample sites. Whatever is left running is stopped. */
export function useWatchpost() {
  const started = [];
  const world = {
    environment: (settings) => ({
      PATH: process.env.PATH,
      NODE_OPTIONS: process.env.NODE_OPTIONS,
      FENCE_BREACHES: process.env.FENCE_BREACHES,
      XDG_CACHE_HOME: world.folder,
      DATA_DIR: join(world.folder, "data"),
      PORT: "0",
      // On a busy machine, a row could otherwise run out of time and go unchecked.
      LIMIT_REQUEST_MS: "60000",
      LIMIT_SCAN_MS: "60000",
      ...world.lab.settings,
      ...settings,
    }),
    start(args, settings) {
      started.push(launch([process.execPath, MAIN, ...args], { env: world.environment(settings) }));
      return started.at(-1);
    },
    run: (args, settings) => world.start(args, settings).ended,
    async serve(args = [], settings = {}) {
      const server = world.start(["serve", ...args], settings);
      return { ...server, url: (await server.says(/ready at (\S+)/))[1] };
    },
  };
  beforeAll(async () => {
    world.folder = await mkdtemp(join(tmpdir(), "watchpost-"));
    world.lab = await startLab();
    world.lab.add(...SAMPLES.map(({ site }) => site));
    addSamplePeople(world.lab);
  });
  afterAll(async () => {
    for (const { child } of started) child.kill();
    await Promise.all(started.map(({ ended }) => ended));
    await world.lab.close();
    await rm(world.folder, { recursive: true, maxRetries: 10 });
  });
  return world;
}
