import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import tls from "node:tls";
import { startLab } from "@watchpost/lab/lab";
import { PATIENT_LIMITS } from "@watchpost/lab/patient-limits";
import { addSamplePeople } from "@watchpost/lab/sample-people";
import { SAMPLES } from "@watchpost/lab/samples";
import { runCommand } from "../../src/run.ts";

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
      const check = () => pattern.test(output.stdout) && resolve(pattern.exec(output.stdout));
      child.stdout.on("data", check);
      check();
      void ended.then(({ stderr }) => reject(new Error(`It ended without saying ${pattern}:\n${stderr}`)));
    });
  return { child, ended, says };
}

/** Runs the command in this process, which spares it a second or more of loading. Only one can run at a time. */
async function runHere(args, environment) {
  const output = { stdout: "", stderr: "" };
  // Files under both of Jest's runners use this, and each has its own way to reach `jest.spyOn`.
  // oxlint-disable-next-line typescript/unbound-method -- each is only put back on its own stream
  const writers = { stdout: process.stdout.write, stderr: process.stderr.write };
  for (const stream of ["stdout", "stderr"]) process[stream].write = (text) => Boolean((output[stream] += text));
  const { env } = process;
  process.env = environment;
  try {
    await runCommand(args);
    return { code: process.exitCode ?? 0, ...output };
  } finally {
    process.exitCode = undefined;
    process.env = env;
    for (const stream of ["stdout", "stderr"]) process[stream].write = writers[stream];
  }
}

export function parseLines({ stdout }) {
  return stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The real command, wired to a lab that has the sample sites. Whatever is left running is stopped. */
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
      ...PATIENT_LIMITS,
      ...world.lab.settings,
      ...settings,
    }),
    /** In a process of its own, for what only that shows: signals, pipes and the exit status. */
    start(args, settings) {
      started.push(launch([process.execPath, MAIN, ...args], { env: world.environment(settings) }));
      return started.at(-1);
    },
    run: (args, settings) => runHere(args, world.environment(settings)),
    async serve(args = [], settings = {}) {
      const server = world.start(["serve", ...args], settings);
      return { ...server, url: (await server.says(/ready at (\S+)/))[1] };
    },
  };
  beforeAll(async () => {
    world.folder = await mkdtemp(join(tmpdir(), "watchpost-"));
    world.lab = await startLab();
    tls.setDefaultCACertificates([world.lab.authority.pem]);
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
