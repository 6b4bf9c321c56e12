import assert from "node:assert/strict";
import { renderPdf } from "@watchpost/bff/client-reports/render/report-pdf";
import { writeFeed } from "@watchpost/bff/status-pages/feed";
import { Parser } from "htmlparser2";
import { extractText } from "unpdf";
import type { Subject } from "../subject.ts";

const SAMPLES = ["Żółć <b>& Sons</b>", "We moved you to a new host.\nIt took 5 minutes (or so)."];
const AT = "2026-11-01T00:00:00.000Z";
const FEED_ELEMENTS = "feed id title updated author name link link entry id title link published updated content";
/** What XML 1.0 allows in a document. */
const XML_CHARACTERS = /^[\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]*$/u;

/** An owner's title and note, and a site's name, in a status page's Atom feed. */
export function statusFeed(): Subject {
  return {
    samples: SAMPLES,
    words: ["</title>", "<entry>", "]]>", "<![CDATA[", "&#0;", "&", "<?xml", "\uFFFF", "\u0085"],
    longest: 2048,
    check(text) {
      const incident = {
        id: "a",
        site: text,
        state: "ended" as const,
        startedAt: AT,
        endedAt: AT,
        downMs: 60_000,
        outages: 1,
        notes: [{ id: "b", at: AT, text }],
      };
      const counts = { up: 1, down: 0, unknown: 0, maintenance: 0 };
      const status = {
        title: text,
        timeZone: "UTC",
        at: AT,
        counts,
        pages: 1,
        incidents: [incident],
        incidentCount: 1,
        maintenance: [],
      };
      const feed = writeFeed({ ...status, listSites: () => [] }, "https://site.test/a", "https://site.test/a.atom");
      const elements: string[] = [];
      new Parser({ onopentag: (name) => void elements.push(name) }, { xmlMode: true }).end(feed);
      assert.equal(elements.join(" "), FEED_ELEMENTS, "The text became markup");
      assert.match(feed, XML_CHARACTERS, "The feed is not XML");
    },
  };
}

/** Text from an agency or a scanned site, in every place of a client's PDF. Names have 80 characters at most. */
export function pdf(): Subject {
  return {
    samples: SAMPLES,
    words: [") Tj", "\\", "%%EOF", "endobj", "\n", "ش", "漢", "\u0301", "\u00ad", "\u200d", "ffi", "W"],
    longest: 2000,
    async check(text) {
      const name = text.slice(0, 80).replace(/\s/g, " ");
      const bytes = await renderPdf({
        branding: { name, colour: "#7a1fa2" },
        client: name,
        title: "Security report",
        period: "November 2026",
        headline: { tone: "bad", text: "There are signs of a break-in", detail: name },
        figures: [{ value: "1", label: "Site" }],
        note: text,
        sites: [{ name, grade: "F", tone: "bad", trend: "Unchanged", scores: [], uptime: "100%", remark: name }],
        sections: [
          { heading: "Open", lead: "", items: [{ tag: "high", tone: "bad", title: name, text, footnote: text }] },
        ],
        method: "The last line",
      });
      const { text: pages } = await extractText(new Uint8Array(bytes));
      assert.match(pages.join(" "), /signs of a break-in.*The last line/s, "The verdict or the end was lost");
    },
  };
}
