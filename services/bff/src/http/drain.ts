import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "./route.ts";

/** Longer than a request that waits for a customer's lease, and shorter than the usual 30 seconds before SIGKILL. */
const MOST_MS = 20_000;
const LOOK_MS = 20;

/** A server's stop, in which no request that it has taken is cut off. */
export class Drain {
  readonly #app: App;
  #inHand = 0;
  #hasBegun = false;

  constructor(app: App) {
    this.#app = app;
    app.server.on("request", (_request, response) => {
      this.#inHand++;
      response.on("close", () => this.#inHand--);
    });
  }

  get hasBegun(): boolean {
    return this.#hasBegun;
  }

  /** `noticeMs` is for a balancer to see that the server is no longer ready. Until then it serves as usual. */
  async finish(noticeMs: number): Promise<void> {
    this.#hasBegun = true;
    if (noticeMs > 0) await sleep(noticeMs);
    const giveUpAt = performance.now() + MOST_MS;
    // A browser's spare connection, which never asks anything, would hold the close up for ever.
    const looking = setInterval(() => {
      if (this.#inHand === 0 || performance.now() > giveUpAt) this.#app.server.closeAllConnections();
    }, LOOK_MS);
    await this.#app.close().finally(() => clearInterval(looking));
  }
}
