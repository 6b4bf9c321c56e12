const MOST_AT_ONCE = 32;
/** A block is at most this share of the count so far, so a small allowance is counted one by one. */
const MOST_SHARE = 0.02;
const HOLD_MS = 1000;

/** Adds to a count that all processes share, and gives its total. */
type Add = (key: string, amount: number, expiresAt: Date) => Promise<number>;

interface Block {
  size: number;
  taken: number;
  total: Promise<number>;
}

/**
 * Counts uses, with one write for several when they come quickly. They are paid for in advance, so no cap is passed, and
 * what is left of a block is handed back after a second, so the stored count comes out exact.
 */
export class BlockCounter {
  readonly #add: Add;
  readonly #blocks = new Map<string, Block & { nextSize: number }>();

  constructor(add: Add) {
    this.#add = add;
  }

  async count(key: string, expiresAt: Date): Promise<number> {
    const open = this.#blocks.get(key);
    const block = open && open.taken < open.size ? open : this.#reserve(key, open?.nextSize ?? 1, expiresAt);
    const left = block.size - ++block.taken;
    return (await block.total) - left;
  }

  #reserve(key: string, size: number, expiresAt: Date): Block {
    const block = { size, taken: 0, nextSize: size, total: this.#add(key, size, expiresAt) };
    const close = (): void => {
      if (this.#blocks.get(key) === block) this.#blocks.delete(key);
    };
    const handBack = (): void => {
      close();
      if (block.taken < size) this.#add(key, block.taken - size, expiresAt).catch(() => undefined);
    };
    const hold = (total: number): void => {
      block.nextSize = Math.max(1, Math.min(2 * size, MOST_AT_ONCE, Math.floor(total * MOST_SHARE)));
      setTimeout(handBack, HOLD_MS).unref();
    };
    block.total.then(hold, close);
    this.#blocks.set(key, block);
    return block;
  }
}
