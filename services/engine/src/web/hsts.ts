import { lineValues, splitOutsideQuotes, type HeaderLines } from "./headers.ts";

export type Hsts =
  { state: "absent" } | { state: "invalid"; line: string } | { state: "valid"; line: string; maxAge: number };

const DIRECTIVE = /^([\w!#$%&'*+.^`|~-]+)(?:[ \t]*=[ \t]*(?:([\w!#$%&'*+.^`|~-]+)|"((?:[^"\\]|\\.)*)"))?$/;
const ONCE_ONLY = new Set(["max-age", "includesubdomains"]);

/** RFC 6797: only the first line counts, and any slip in its syntax voids it. */
export function readHsts(headers: HeaderLines): Hsts {
  const [line] = lineValues(headers, "strict-transport-security");
  if (line === undefined) return { state: "absent" };

  const directives = new Map<string, string | undefined>();
  for (const part of splitOutsideQuotes(line, ";").filter(Boolean)) {
    const [, written, token, quoted] = DIRECTIVE.exec(part) ?? [];
    const name = written?.toLowerCase();
    if (!name || (ONCE_ONLY.has(name) && directives.has(name))) return { state: "invalid", line };
    directives.set(name, token ?? quoted);
  }
  const maxAge = directives.get("max-age") ?? "";
  if (!/^\d+$/.test(maxAge) || directives.get("includesubdomains") !== undefined) return { state: "invalid", line };
  return { state: "valid", line, maxAge: Number(maxAge) };
}
