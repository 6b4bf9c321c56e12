import type { Refusal } from "@watchpost/contracts/target/target";

/** A target that was not scanned. The message is written for the person who typed it. */
export class RefusedError extends Error {
  readonly code: Refusal["code"];

  constructor({ code, message }: Refusal) {
    super(message);
    this.code = code;
  }
}
