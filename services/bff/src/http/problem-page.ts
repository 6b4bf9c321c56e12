import { createHash } from "node:crypto";
import type { FastifyReply, FastifyRequest } from "fastify";
import { escaped } from "../platform/html.ts";

const STYLE = `:root{color-scheme:light dark;background:light-dark(#fff,#0d1413);font:1rem/1.55 system-ui,sans-serif}
body{max-width:30rem;margin:18vh auto 0;padding:0 1.25rem;text-align:center;color:light-dark(#13211f,#e8f0ee)}
h1{font-size:1.5rem;line-height:1.2}a{color:light-dark(#0a6a5c,#62d4be);font-weight:600}`;
const POLICY = `default-src 'none'; frame-ancestors 'none'; style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`;

/** A browser asks for HTML first only when a person opens an address. Its scripts, and programs, do not. */
export function isOpenedByPerson({ headers }: FastifyRequest): boolean {
  return headers.accept?.startsWith("text/html") === true;
}

/** A refusal as a page that stands alone, since the shell may be the very thing that cannot be served. */
export function sendProblemPage(reply: FastifyReply, message: string): FastifyReply {
  const isForm = reply.request.method === "POST";
  const title = isForm ? "That did not work" : "That link did not work";
  const advice = isForm ? "<p>Go back to see what you entered.</p>" : "";
  const html = `<!doctype html><html lang="en-GB"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${title}</title><style>${STYLE}</style>
<main><h1>${title}</h1><p>${escaped(message)}</p>${advice}<p><a href="/">Go to Home</a></p></main></html>`;
  return reply.type("text/html; charset=utf-8").header("content-security-policy", POLICY).send(html);
}
