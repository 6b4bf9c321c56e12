import type { Parsed } from "@watchpost/contracts/target/target";
import { EXIT } from "../exit.ts";
import { jsonLine, type Outcome } from "./outcome.ts";
import { formatReport } from "./text-report.ts";

/** A write for each line would take longer than reading the list did. */
const WRITE_CHARACTERS = 65_536;

/** Shows how each target was read, and gives the exit code. */
export function printParsed(inputs: (Parsed & { input: string; row?: number })[], isJson: boolean): number {
  let pending = "";
  const flush = (): void => {
    if (pending) process.stdout.write(pending);
    pending = "";
  };
  for (const parsed of inputs) {
    const { input, row } = parsed;
    const outcome: Outcome = parsed.ok
      ? { input, state: "parsed", target: parsed.value }
      : { input, row, state: "refused", error: parsed.error };
    if (isJson || parsed.ok) {
      pending += isJson ? jsonLine(outcome) : formatReport(outcome);
      if (pending.length >= WRITE_CHARACTERS) flush();
    } else {
      // A terminal shows both streams, in the list's order.
      flush();
      process.stderr.write(formatReport(outcome));
    }
  }
  flush();
  return inputs.every(({ ok }) => ok) ? EXIT.ok : EXIT.refused;
}
