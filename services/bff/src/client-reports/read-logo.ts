import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import * as z from "zod";
import { ProblemError } from "../http/problems.ts";
import { takeTurns } from "../http/take-turns.ts";

const MOST_SECONDS = 15;
const MOST_AT_ONCE = 2;
const BUSY = new ProblemError(
  503,
  "overloaded",
  "We are drawing other pictures just now. Try again in a few seconds.",
  5,
);
const TOO_SLOW = new ProblemError(
  422,
  "invalid-logo",
  `That picture takes over ${MOST_SECONDS} seconds to draw. Save it as a PNG.`,
);

const replySchema = z.union([z.object({ png: z.base64() }), z.object({ refusal: z.string() })]);

const inTurn = takeTurns({ atOnce: MOST_AT_ONCE, busy: BUSY });

/** An SVG's filters can take any length of time, and only a process can be stopped in the middle of one. */
async function drawApart(bytes: Buffer): Promise<z.infer<typeof replySchema>> {
  const program = fileURLToPath(new URL("logo-process.ts", import.meta.url));
  const running = promisify(execFile)(process.execPath, [program], {
    env: {},
    timeout: MOST_SECONDS * 1000,
    killSignal: "SIGKILL",
  });
  // A process that ends early is reported below.
  running.child.stdin?.on("error", () => undefined).end(bytes);
  const { stdout } = await running.catch((error: unknown) => {
    throw running.child.killed ? TOO_SLOW : error;
  });
  return replySchema.parse(JSON.parse(stdout));
}

/**
 * Draws an uploaded logo afresh as a small PNG, and gives it as a data: URL. Nothing of the file itself is kept, so an
 * SVG has nowhere to run, and one that is drawn from memory can load no other file.
 */
export async function readLogo(bytes: Buffer): Promise<string> {
  const reply = await inTurn(() => drawApart(bytes));
  if ("refusal" in reply) throw new ProblemError(422, "invalid-logo", reply.refusal);
  return `data:image/png;base64,${reply.png}`;
}
