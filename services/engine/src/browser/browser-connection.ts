import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import {
  fromBrowserSchema,
  type BrowserFetch,
  type FetchReply,
  type FromBrowser,
  type ToBrowser,
  type VisitCommand,
  type VisitRecord,
} from "@watchpost/contracts/browser";
import { readMessages } from "@watchpost/contracts/message-lines";
import type { BrowserSettings } from "../settings/browser-settings.ts";
import { connectToBrowser } from "./browser-process.ts";

export type Greeting = Extract<FromBrowser, { type: "ready" | "unavailable" }>;
type Answer = (request: BrowserFetch) => Promise<FetchReply | undefined>;

/** One session with the browser service, which lasts until `signal` aborts. Its promises give nothing once it is lost. */
export class BrowserConnection {
  readonly #greeting = Promise.withResolvers<Greeting | undefined>();
  readonly #lost = Promise.withResolvers<undefined>();
  readonly #visits = new Map<number, (record: VisitRecord) => void>();
  #socket: Socket | undefined;

  constructor(settings: BrowserSettings, signal: AbortSignal, answer: Answer) {
    const onLost = (): void => {
      this.#greeting.resolve(undefined);
      this.#lost.resolve(undefined);
    };
    this.#listen(settings, signal, answer).then(onLost, onLost);
  }

  get greeting(): Promise<Greeting | undefined> {
    return this.#greeting.promise;
  }

  /** Has the service get its tabs ready. */
  async open(userAgent: string): Promise<void> {
    if (await this.greeting) this.#send({ type: "open", userAgent });
  }

  visit(command: VisitCommand): Promise<VisitRecord | undefined> {
    const { promise, resolve } = Promise.withResolvers<VisitRecord>();
    this.#visits.set(command.id, resolve);
    this.#send(command);
    return Promise.race([promise, this.#lost.promise]);
  }

  #send(message: ToBrowser): void {
    if (this.#socket?.writable) this.#socket.write(`${JSON.stringify(message)}\n`);
  }

  async #listen(settings: BrowserSettings, signal: AbortSignal, answer: Answer): Promise<void> {
    const socket = await connectToBrowser(settings, signal);
    this.#socket = socket;
    for await (const message of readMessages(socket.setEncoding("utf8"), fromBrowserSchema)) {
      if (message.type === "visited") this.#visits.get(message.id)?.(message.record);
      else if (message.type === "fetch") void this.#reply(message, answer);
      else this.#greeting.resolve(message);
    }
  }

  async #reply(request: BrowserFetch, answer: Answer): Promise<void> {
    this.#send({ type: "fetched", id: request.id, reply: await answer(request).catch(() => undefined) });
  }
}

const STARTING_MS = 60_000;
/** A service that has just died is back within these pauses, whether we start it or its container does. */
const PAUSES_MS = [0, 250, 1000, 3000];

/** Starts the browser if need be, and gives its version or why it cannot run. */
export async function probeBrowser(settings: BrowserSettings, scan?: AbortSignal): Promise<Greeting> {
  const done = new AbortController();
  const timer = setTimeout(() => done.abort(), STARTING_MS);
  const signal = scan ? AbortSignal.any([scan, done.signal]) : done.signal;
  let greeting: Greeting | undefined;
  for (const pauseMs of PAUSES_MS) {
    if (greeting || signal.aborted) break;
    await sleep(pauseMs);
    greeting = await new BrowserConnection(settings, signal, async () => undefined).greeting;
  }
  clearTimeout(timer);
  done.abort();
  return greeting ?? { type: "unavailable", reason: "The browser service did not answer." };
}
