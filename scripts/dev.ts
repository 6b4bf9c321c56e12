// Puts a development server with hot reload in front of the real one.
import { join } from "node:path";
import { developmentFolder } from "@watchpost/build/base-config";
import { ROOT, run, say } from "./launcher/shell.mjs";
import { parts } from "./launcher/workspace.mjs";

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !parts().includes(name));
if (unknown) {
  say(`There is no "${unknown}" here. The parts are ${parts().join(", ")}.`);
  process.exit(2);
}

// Hot reload needs React's development build, which the shell provides.
const hot = [...new Set(["shell", ...(asked.length > 0 ? asked : parts())])];
const port = Number(process.env.PORT || 3000);
Object.assign(process.env, {
  DEV_PARTS: hot.join(","),
  DEV_PORT: String(port),
  PORT: String(port + 1),
  PUBLIC_URL: process.env.PUBLIC_URL || `http://localhost:${port}`,
});

const folders = hot.map((part) => developmentFolder(join(ROOT, part)));
const running = [
  run(["rspack", "serve", "--config", "scripts/dev-server.config.ts"]),
  run([process.execPath, "services/cli/src/main.ts", "serve", "--development", ...folders]),
];
process.exitCode = await Promise.race(running);
// Neither is of use alone. This reaches whichever is left.
process.emit("SIGTERM", "SIGTERM");
await Promise.all(running);
