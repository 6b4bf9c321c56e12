import type { CheckResult } from "@watchpost/contracts/report";
import { found } from "@watchpost/engine/judging/gathered";
import { readCookie } from "@watchpost/engine/web/cookies";
import { lineValues, type HeaderLines } from "@watchpost/engine/web/headers";
import { decodeHtml, readDocument } from "@watchpost/engine/web/html/document";
import { challengeIn } from "@watchpost/engine/website/collectors/challenge";
import { builderIn, isWordPress } from "@watchpost/engine/website/platform-signs";
import { WEBSITE_CHECKS } from "@watchpost/engine/website/website-checks";
import { checkVerdicts } from "./sound-rows.ts";

const url = new URL("https://shop.test/");

/** Reads one reply as a scan does, and runs every check that it feeds. */
export function pageVerdicts(headers: HeaderLines, html: string): CheckResult[] {
  const [now, bytes] = [new Date(), Buffer.from(html)];
  const cookies = lineValues(headers, "set-cookie").flatMap((line) => readCookie(line, now) ?? []);
  const hop = { url, status: 200, headers, cookies };
  const document = readDocument(url, decodeHtml(bytes, headers), true);
  builderIn([hop]);
  isWordPress(hop, document);
  return checkVerdicts(WEBSITE_CHECKS, {
    now: found(now),
    visit: found({
      hops: [hop],
      end: { kind: "reply", hop, body: { bytes, state: "whole" } },
      challenge: challengeIn(hop, bytes),
    }),
    page: found({ ...hop, earlier: [] }),
    document: found(document),
  });
}
