import assert from "node:assert/strict";
import { mayBeStandIn } from "../../../services/engine/src/uptime/skim.ts";
import { listAbsentFromSource, listAbsentFromText } from "../../../services/engine/src/uptime/words.ts";
import { joined } from "../inputs.ts";
import type { Subject } from "../subject.ts";

const HOP = { url: new URL("https://shop.test/"), status: 200, headers: [], cookies: [] };
const MENU = Array.from({ length: 12 }, (_, at) => `<a href="/aisle-${at}">Aisle</a>`).join("");
const PIECES = [
  MENU,
  "<title>A shop</title>",
  "<h1>Fresh <b>bread</b></h1>",
  '<script src="/a.js"></script>',
  "<!-- a -->",
  "<svg><a href=/b></svg>",
];

/** What an uptime probe does with a page before any parser sees it. None of this has a time limit. */
export function probedPage(): Subject {
  return {
    samples: [PIECES.join("")],
    words: [
      "<a ",
      "<a href=/§>",
      "<h1>",
      "<h1 <",
      "<script>",
      "</script",
      "<!--",
      "<title>",
      " href",
      "=",
      "<",
      ">",
      "ﷺ",
      "<meta ",
      "<iframe src=//a§.test>",
    ],
    structured: joined(PIECES, ""),
    check(html) {
      mayBeStandIn(HOP, html, "shop.test");
      assert.equal(
        mayBeStandIn(HOP, html.replaceAll(/<a/gi, "<b"), "shop.test"),
        true,
        "A page with no menu was passed",
      );
      const word = html.slice(0, 80);
      assert.deepEqual(listAbsentFromSource([word], html), [], "The page's own start was not found in it");
      assert.deepEqual(listAbsentFromText(["fresh bread"], `${html} Fresh\u00a0bread `), [], "A word was missed");
    },
  };
}
