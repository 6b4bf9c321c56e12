import { pino, type DestinationStream, type Logger } from "pino";

/** What another program's error may quote back at us. Each is replaced by the name of its kind. */
const QUOTED: [kind: string, pattern: RegExp][] = [
  ["values", /(?<=dup key: ).*/gs],
  ["url", /\b[a-z][a-z+]{1,15}:\/\/\S+/gi],
  ["key", /\b(?:[spr]k_(?:live|test)|whsec)_\S+/g],
  ["address", /[^\s"'<>]{0,64}@[^\s"'<>]+/g],
  ["number", /(?<![\w-])\+?\d(?:[ ().-]{0,2}\d){6,}/g],
  ["text", /"[^"]*"|“[^”]*”/g],
];
const MOST_CHARACTERS = 500;
const MOST_CAUSES = 3;

export function scrubbed(text: string): string {
  return QUOTED.reduce((left, [kind, pattern]) => left.replace(pattern, `[${kind}]`), text.slice(0, MOST_CHARACTERS));
}

/** Only these fields, since libraries hang requests, replies and documents on their errors. */
function loggedError(error: unknown, depth = 0): object {
  if (typeof error !== "object" || error === null) return { message: scrubbed(String(error)) };
  const { name, code, message, stack, cause }: Partial<Error & { code: unknown }> = error;
  // A stack begins with the message, which can have lines of its own.
  const frames = stack?.replace(message ?? "", "").match(/^ +at .+/gm);
  return {
    type: name === "Error" ? error.constructor.name : name,
    code: typeof code === "string" || typeof code === "number" ? code : undefined,
    message: scrubbed(message ?? ""),
    stack: frames?.join("\n"),
    cause: cause && depth < MOST_CAUSES ? loggedError(cause, depth + 1) : undefined,
  };
}

export function createLog(level: string, destination?: DestinationStream): Logger {
  return pino({ level, serializers: { err: loggedError } }, destination);
}
