import type { ComposedRemote, Remote } from "@watchpost/contracts/composition";
import type { ComponentType } from "react";
import { withDeadline } from "./deadline.ts";
import type { Outcome, Reporter } from "./reporter.ts";

export interface Federation {
  /** Replaces any remote of the same name, and forgets what was loaded of it. */
  register: (remote: Pick<Remote, "name" | "entry" | "integrity">) => void;
  load: (name: string, module: string) => Promise<unknown>;
}

function isScreenModule(module: unknown): module is { default: ComponentType } {
  return typeof module === "object" && module !== null && "default" in module && Boolean(module.default);
}

/** Loads remotes' screens. Unlike `React.lazy`, it does not remember a failure, so the next call tries afresh. */
export class RemoteLoader {
  readonly #federation: Federation;
  readonly #report: Reporter;
  readonly #registered = new Map<string, Promise<void>>();
  /** The release of each remote that was last registered. */
  readonly #inUse = new Map<string, ComposedRemote>();
  readonly #tries = new Map<string, number>();
  /** Remotes whose canary has failed on this page. */
  readonly #fallenBack = new Set<string>();

  constructor(federation: Federation, report: Reporter) {
    this.#federation = federation;
    this.#report = report;
  }

  get hasRetried(): boolean {
    return [...this.#tries.values()].some((count) => count > 1);
  }

  /** Goes by the route, since another release may draw it with another module. */
  async load(remote: ComposedRemote, path: string): Promise<ComponentType> {
    const { name } = remote;
    const registered = this.#registered.get(name) ?? this.#register(remote);
    this.#registered.set(name, registered);
    const loading = async (): Promise<ComponentType | undefined> => {
      await registered;
      const module = this.#inUse.get(name)?.screens.find((screen) => screen.path === path)?.module;
      if (!module) return undefined;
      const loaded = await this.#federation.load(name, module);
      if (!isScreenModule(loaded)) throw new Error(`${name}/${module} has no default export`);
      this.#report("loaded", this.#inUse.get(name));
      return loaded.default;
    };

    const Screen = await withDeadline(loading()).catch((error: unknown) => {
      if (this.#registered.get(name) === registered && this.failed(name, "load-failed")) return this.load(remote, path);
      throw error;
    });
    if (!Screen) throw new Error(`The release of ${name} that is in use has no screen at ${path}`);
    return Screen;
  }

  /** Makes the next load start again. Gives true if it was a canary, so that the next load is of the stable release. */
  failed(name: string, outcome: Outcome): boolean {
    const release = this.#inUse.get(name);
    if (!this.#registered.delete(name) || !release) return false;
    this.#report(outcome, release);
    if (release.fallback) this.#fallenBack.add(name);
    return Boolean(release.fallback);
  }

  async #register(remote: ComposedRemote): Promise<void> {
    const attempt = (this.#tries.get(remote.name) ?? 0) + 1;
    this.#tries.set(remote.name, attempt);
    const release = attempt === 1 ? remote : await this.#next(remote);
    // The same files under a new folder name, so that no cache or stalled request of an earlier try can answer.
    const entry =
      attempt === 1 ? release.entry : release.entry.replace(`/${release.version}/`, `/${release.version}~${attempt}/`);
    this.#inUse.set(remote.name, release);
    this.#federation.register({ ...release, entry });
  }

  async #next(remote: ComposedRemote): Promise<ComposedRemote> {
    const failed = this.#inUse.get(remote.name) ?? remote;
    if (failed.fallback) return failed.fallback;
    // The release that failed may have been replaced since the page was loaded.
    const live = await import("../api/calls.ts").then((api) => api.fetchComposition()).catch(() => undefined);
    const current = live?.remotes.find(({ name }) => name === remote.name) ?? failed;
    return (this.#fallenBack.has(remote.name) && current.fallback) || current;
  }
}
