import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { releaseSchema, type Release } from "@watchpost/contracts/release";
import { MongoError } from "mongodb";
import { StartError } from "../platform/start-error.ts";
import type { ReleaseStore } from "./release-store.ts";

export async function readBuild(folder: string): Promise<Release> {
  return releaseSchema.parse(JSON.parse(await readFile(join(folder, "release.json"), "utf8")));
}

async function adopt(store: ReleaseStore, folder: string): Promise<Release> {
  try {
    const release = await readBuild(folder);
    await store.add(release, (path) => readFile(join(folder, path)));
    return release;
  } catch (error) {
    if (error instanceof MongoError || !(error instanceof Error)) throw error;
    throw new StartError(
      `The build in ${folder} cannot be used: ${error.message}. Delete that folder and run \`npm run setup\`.`,
    );
  }
}

/** Records the builds that came with this server as releases, and makes them live. */
export async function adoptBundledBuilds(store: ReleaseStore, folders: string[]): Promise<void> {
  const releases = await Promise.all(folders.map((folder) => adopt(store, folder)));
  if (!releases.some(({ role }) => role === "shell"))
    throw new StartError("The shell has not been built. Run `npm run setup`.");
  await store.followBundled(releases);
}
