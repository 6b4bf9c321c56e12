import type { Release, Upload } from "@watchpost/contracts/release";
import { formatNumber } from "@watchpost/format/numbers";
import { ProblemError } from "../http/problems.ts";
import type { Settings } from "../platform/settings/settings.ts";
import { computeIntegrity } from "./file-store.ts";

/** A release, with its files in the order that it lists them. */
export interface Build {
  release: Release;
  files: Buffer[];
}

function refuse(fault: string): never {
  throw new ProblemError(422, "invalid-release", `${fault} Nothing was stored.`);
}

function refuseOver(limit: number, amount: number, what: string): void {
  if (amount <= limit) return;
  throw new ProblemError(
    413,
    "release-too-large",
    `${what}: ${formatNumber(amount)}, and the limit is ${formatNumber(limit)}. Nothing was stored.`,
  );
}

function refuseUnsound(release: Release): void {
  const paths = new Set(release.files.map(({ path }) => path));
  const used = [
    release.entry,
    ...release.screens.flatMap(({ preload, prerendered }) => preload.concat(prerendered?.file ?? [])),
    ...(release.role === "shell" ? release.styles.concat(release.frame?.file ?? []) : []),
  ];
  const unlisted = used.find((path) => !paths.has(path));
  if ((release.role === "shell") !== (release.name === "shell")) refuse(`${release.name} cannot be a ${release.role}.`);
  if (paths.size < release.files.length) refuse("release.json lists a file twice.");
  if (unlisted) refuse(`release.json uses ${unlisted}, but does not list it.`);
  if (release.role === "shell" && /<\/script|<!--/i.test(release.headScript))
    refuse("The head script must not contain </script or <!--.");
}

export function verifyBuild(release: Release, contents: Map<string, Buffer>): Build {
  refuseUnsound(release);
  const files = release.files.map(({ path, bytes, integrity }) => {
    const file = contents.get(path) ?? refuse(`${path} is listed in release.json, but is missing.`);
    if (computeIntegrity(file) !== integrity) {
      const cause =
        file.length < bytes ? `it is cut short, at ${file.length} of ${bytes} bytes` : "it changed after the build";
      refuse(`${path} does not match its hash: ${cause}.`);
    }
    return file;
  });
  return { release, files };
}

/** Base64 takes four characters for three bytes. The rest is for release.json, and the paths again. */
export function uploadBodyLimit({ releases, limits }: Settings): number {
  return Math.ceil((releases.upload.bytes * 4) / 3) + 2 * limits.bodyBytes;
}

/** Looks at all of an upload before any of it is stored. */
export function readUpload({ release, files }: Upload, { releases: { upload }, limits }: Settings): Build {
  refuseOver(upload.files, Math.max(files.length, release.files.length), "Files in the release");
  refuseOver(limits.bodyBytes, Buffer.byteLength(JSON.stringify(release)), "Bytes in release.json");
  const contents = new Map(files.map(({ path, base64 }) => [path, Buffer.from(base64, "base64")]));
  for (const [path, { length }] of contents) {
    refuseOver(upload.fileBytes, length, `Bytes in ${path}`);
    if (!release.files.some((file) => file.path === path))
      refuse(`${path} was sent, but release.json does not list it.`);
  }
  refuseOver(
    upload.bytes,
    [...contents.values()].reduce((sum, { length }) => sum + length, 0),
    "Bytes in the release",
  );
  return verifyBuild(release, contents);
}
