import { webUrl } from "../web-url.ts";

/** Several times what the largest honest page comes to. */
const MOST_CHARACTERS = 8_000_000;

/** Resolves a page's addresses. Each repeats its base, so a short page could otherwise come to gigabytes of them. */
export class AddressReader {
  readonly #base: URL;
  #characters = 0;

  constructor(base: URL) {
    this.#base = base;
  }

  /** Some addresses were left unread. */
  get isSpent(): boolean {
    return this.#characters > MOST_CHARACTERS;
  }

  read(address: string | undefined): URL | undefined {
    if (address === undefined) return undefined;
    this.#characters += this.#base.href.length + address.length;
    return this.isSpent ? undefined : webUrl(address, this.#base);
  }
}
