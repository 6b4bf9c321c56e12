import { setTimeout as sleep } from "node:timers/promises";
import type { Composition } from "@watchpost/contracts/composition";
import type { Release, RemoteRelease, ShellRelease } from "@watchpost/contracts/release";
import type { ReleaseStore } from "./release-store.ts";

const FRESH_MS = 1000;
const PATIENCE_MS = 250;

/** A release, and the URL path under which its files are. */
export type Mounted<R extends Release> = R & { base: string };

export interface Live {
  shell: Mounted<ShellRelease>;
  remotes: Mounted<RemoteRelease>[];
}

export type LiveSource = () => Promise<Live>;

export function liveOf(releases: Mounted<Release>[]): Live {
  const shell = releases.find((release) => release.role === "shell");
  if (!shell) throw new Error("The composition has no shell");
  return { shell, remotes: releases.filter((release) => release.role === "remote") };
}

/** What is live, at most a second old. While the database is slow or down, pages go on with its last answer. */
export async function liveSource(store: ReleaseStore): Promise<LiveSource> {
  const read = async (): Promise<Live> =>
    liveOf(
      (await store.live()).map((release) => ({ ...release, base: `/static/${release.name}/${release.version}/` })),
    );
  let known = await read();
  let knownAt = Date.now();
  let refreshing: Promise<void> | undefined;
  const refresh = async (): Promise<void> => {
    known = await read().catch(() => known);
    knownAt = Date.now();
    refreshing = undefined;
  };
  return async () => {
    if (Date.now() - knownAt >= FRESH_MS)
      await Promise.race([(refreshing ??= refresh()), sleep(PATIENCE_MS, undefined, { ref: false })]);
    return known;
  };
}

export function fileOf(release: Mounted<Release>, path: string): { url: string; integrity: string } {
  return { url: release.base + path, integrity: release.files.find((file) => file.path === path)?.integrity ?? "" };
}

export function compositionOf({ remotes }: Live): Composition {
  return {
    remotes: remotes.map((remote) => {
      const { url, integrity } = fileOf(remote, remote.entry);
      return {
        name: remote.name,
        version: remote.version,
        entry: url,
        integrity,
        routes: remote.screens.map(({ path }) => path),
        screens: remote.screens.map(({ path, title, module }) => ({ path, title, module })),
        navigation: remote.navigation,
      };
    }),
  };
}
