import { makePdfFile } from "../src/client-reports/render/pdf-file.ts";

const DOCUMENT = {
  branding: { name: "Lantern Studio", colour: "#7a1fa2" },
  client: "The mill",
  title: "Security report",
  period: "November 2026",
  headline: { tone: "good", text: "We found nothing serious", detail: "" },
  figures: [{ value: "1", label: "Site" }],
  note: "",
  sites: [],
  sections: [],
  method: "",
};

test("PDFs past the queue's length are refused with a time to come back, and the next is made", async () => {
  const made = await Promise.allSettled(Array.from({ length: 10 }, () => makePdfFile(DOCUMENT, "2026-11")));
  expect(made.filter(({ status }) => status === "fulfilled")).toHaveLength(9);
  expect(made.at(-1).reason).toMatchObject({ status: 503, retryAfterSeconds: 10 });
  const { filename, bytes } = await makePdfFile(DOCUMENT, "2026-11");
  expect(filename).toBe("the-mill-security-report-2026-11.pdf");
  expect(bytes.toString("latin1", 0, 5)).toBe("%PDF-");
});
