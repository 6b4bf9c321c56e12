import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { fromBrowserSchema } from "@watchpost/contracts/browser";
import { readMessages } from "@watchpost/contracts/message-lines";
import * as fc from "fast-check";
import * as z from "zod";
import { JSON_WORDS, reshaped } from "../json-inputs.ts";
import type { Subject } from "../subject.ts";

const MESSAGES = [
  { type: "ready", version: "140", isSandboxed: true },
  { type: "fetch", id: 1, url: "https://shop.test/a.js", headers: [["accept", "*/*"]], visit: 1 },
  {
    type: "visited",
    id: 1,
    record: {
      hops: [{ url: "https://shop.test/", via: "start" }],
      requests: [],
      events: [
        { kind: "dialog", text: "Hello" },
        { kind: "pop-up", url: "https://away.test/" },
      ],
      trial: { typed: [], pressed: ["Pay"], requests: [], stored: [] },
      picture: "/9j/",
    },
  },
];

/** A line that is no message ends the session. Those are the declared ways. */
async function read(input: string, packetLength: number): Promise<unknown[]> {
  const packets = Array.from({ length: Math.ceil(input.length / packetLength) }, (_, at) =>
    input.slice(at * packetLength, (at + 1) * packetLength),
  );
  const messages: unknown[] = [];
  try {
    for await (const message of readMessages(Readable.from(packets), fromBrowserSchema)) {
      if (message.type === "fetch")
        assert.match(new URL(message.url).protocol, /^https?:$/, "The engine was asked for another scheme");
      messages.push(message);
    }
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof z.ZodError)) throw error;
    messages.push("refused");
  }
  return messages;
}

/** What the engine reads from the browser service, which a page that broke out of Chromium could write. */
export function browserMessage(): Subject {
  for (const message of MESSAGES) fromBrowserSchema.parse(message);
  return {
    samples: [MESSAGES.map((message) => `${JSON.stringify(message)}\n`).join("")],
    words: [...JSON_WORDS, "\n", "file:///", "javascript:", '["a","b"],', "AAAA"],
    structured: fc.oneof(...MESSAGES.map((message) => reshaped(message).map((json) => `${json}\n`))),
    async check(input) {
      assert.deepEqual(
        await read(input, Math.max(3, input.length >> 6)),
        await read(input, 65_536),
        "How it was cut changed it",
      );
    },
  };
}
