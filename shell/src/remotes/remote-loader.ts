import { callApi } from "@watchpost/contracts/api/client";
import { getComposition } from "@watchpost/contracts/api/operations/get-composition";
import type { Remote } from "@watchpost/contracts/composition";
import type { ComponentType } from "react";
import { withDeadline } from "./deadline.ts";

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
  readonly #registered = new Map<string, Promise<void>>();
  readonly #tries = new Map<string, number>();

  constructor(federation: Federation) {
    this.#federation = federation;
  }

  async load(remote: Remote, module: string): Promise<ComponentType> {
    const registered = this.#registered.get(remote.name) ?? this.#register(remote);
    this.#registered.set(remote.name, registered);
    try {
      const loaded = await withDeadline(registered.then(() => this.#federation.load(remote.name, module)));
      if (!isScreenModule(loaded)) throw new Error(`${remote.name}/${module} has no default export`);
      return loaded.default;
    } catch (error) {
      if (this.#registered.get(remote.name) === registered) this.forget(remote.name);
      throw error;
    }
  }

  /** Makes the next load start again from the live composition. */
  forget(name: string): void {
    this.#registered.delete(name);
  }

  async #register(remote: Remote): Promise<void> {
    const attempt = (this.#tries.get(remote.name) ?? 0) + 1;
    this.#tries.set(remote.name, attempt);
    if (attempt === 1) return this.#federation.register(remote);

    // The release that failed may have been replaced since the page was loaded.
    const live = await callApi(getComposition).catch(() => undefined);
    const current = live?.remotes.find(({ name }) => name === remote.name) ?? remote;
    // The same files under a new folder name, so that no cache or stalled request of an earlier try can answer.
    const entry = current.entry.replace(`/${current.version}/`, `/${current.version}~${attempt}/`);
    return this.#federation.register({ ...current, entry });
  }
}
