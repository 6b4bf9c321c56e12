// Starts the lab as a process, and then the product with nothing but settings that point at it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as z from "zod";
import { run } from "./launcher/shell.mjs";

const announcementSchema = z.object({
  settings: z.record(z.string(), z.string()),
  samples: z.array(z.object({ target: z.string(), about: z.string() })),
});

// Never the real deployment's own folder or database.
const dataDir = join(process.env.DATA_DIR || ".data", "demo");
const settingsFile = join(dataDir, "lab.env");

const lab = spawn(process.execPath, ["services/lab/src/main.ts"], { stdio: ["pipe", "pipe", "inherit"] });
try {
  const [line] = await Promise.race([once(createInterface(lab.stdout), "line"), once(lab, "exit")]);
  if (typeof line !== "string") throw new Error("The lab did not start");
  const { settings, samples } = announcementSchema.parse(JSON.parse(line));

  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await writeFile(
    settingsFile,
    Object.entries(settings)
      .map(([name, value]) => `export ${name}='${value}'\n`)
      .join(""),
  );
  const lines = [
    "The demo is offline, and scans only these sample sites:",
    ...samples.map(({ target, about }) => `  ${target.padEnd(15)} ${about}`),
    "To scan one from another terminal:",
    `  (. ${settingsFile} && npm run -s scan -- website ${samples[2]?.target})`,
  ];
  process.stdout.write(`${lines.join("\n")}\n\n`);

  const demoTargets = samples.map(({ target }) => target).join(",");
  Object.assign(process.env, settings, { DEMO_TARGETS: demoTargets, DATA_DIR: dataDir, MONGODB_URI: "" });
  process.exitCode = await run([process.execPath, "services/cli/src/main.ts", "serve", ...process.argv.slice(2)]);
} finally {
  lab.stdin.end();
}
