// npm runs `prepare` after every install in a checkout, where there is nothing to do. It also runs it before it makes
// a tarball, for `npm pack` or from a git URL, and only then gives this folder as the package's source.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { ROOT, run } from "./launcher/shell.mjs";

/** These are about the install that asked for the tarball, and would mislead the npm commands that build it. */
const NOT_FOR_THE_BUILD =
  /^npm_(?:package_resolved|config_(?:global|location|dry_run|json|omit|install_links|install_strategy|package_lock|package_lock_only))$/i;

/**
 * For `npm install --global GIT_URL`, npm passes --global on to the install in its temporary clone. That leaves a link
 * to the clone in place of the package's folder, and the package would be unpacked through it and deleted with it.
 *
 * It also deletes any dependency that was being unpacked there. That is why package.json has `bundleDependencies`: npm
 * unpacks a package that has any before it starts on the others.
 */
function takeBackGlobalFolder() {
  const folder = join(process.env.npm_config_global_prefix ?? "", "lib/node_modules/watchpost");
  const isLinkToHere =
    existsSync(folder) && lstatSync(folder).isSymbolicLink() && realpathSync(folder) === realpathSync(ROOT);
  if (!isLinkToHere || !basename(ROOT).startsWith("git-clone")) return;
  unlinkSync(folder);
  mkdirSync(folder);
}

if (isAbsolute(process.env.npm_package_resolved ?? "")) {
  takeBackGlobalFolder();
  for (const name of Object.keys(process.env)) if (NOT_FOR_THE_BUILD.test(name)) delete process.env[name];
  process.exitCode = await run([process.execPath, "scripts/launch.mjs", "build-package"], { isSetup: true });
}
