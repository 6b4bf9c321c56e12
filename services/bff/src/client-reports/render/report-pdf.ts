import { plotScores, TONE_COLOURS, type ReportDocument, type ReportItem, type ReportSite } from "../report-document.ts";
import { INK, PdfSheet, type Words } from "./pdf-sheet.ts";

const GAP = 18;
const ROW_PADDING = 8;
const CHART = { width: 70, height: 26 };

function toRowWords(title: string, text: string, footnote: string): Words[] {
  return [
    { text: title, size: 10.5, isBold: true },
    { text, size: 9.5 },
    { text: footnote, size: 8, colour: INK.quiet },
  ];
}

function drawTop(sheet: PdfSheet, { branding, client, title, period, headline, figures }: ReportDocument): void {
  const { pdf, left, width } = sheet;
  const name = [{ text: branding.name, size: 12, isBold: true }];
  if (branding.logo) {
    pdf.image(branding.logo, left, sheet.y, { fit: [150, 42], valign: "center" });
    sheet.y = Math.max(
      sheet.y + 42,
      sheet.write(name, { x: left + 170, width: width - 170, align: "right" }, sheet.y + 13),
    );
  } else sheet.y = sheet.write(name);
  sheet.y += GAP;
  sheet.y =
    GAP +
    sheet.write([
      { text: title, size: 22, isBold: true },
      { text: `${client} · ${period}`, size: 11, colour: INK.quiet },
    ]);

  const { ink, wash } = TONE_COLOURS[headline.tone];
  const verdict = [
    { text: headline.text, size: 14, isBold: true, colour: ink },
    { text: headline.detail, size: 10 },
  ];
  const height = sheet.measure(verdict, width - 32) + 22;
  pdf.roundedRect(left, sheet.y, width, height, 7).fill(wash);
  sheet.write(verdict, { x: left + 16, width: width - 32 }, sheet.y + 12);
  sheet.y += height + 10;

  const each = (width + 10) / figures.length;
  const toLabel = (text: string): Words[] => [{ text, size: 8.5, colour: INK.quiet }];
  const boxHeight = 40 + Math.max(...figures.map(({ label }) => sheet.measure(toLabel(label), each - 28)));
  for (const [at, { value, label }] of figures.entries()) {
    const x = left + at * each;
    pdf
      .roundedRect(x, sheet.y, each - 10, boxHeight, 7)
      .lineWidth(0.75)
      .stroke(INK.line);
    sheet.write(
      [{ text: value, size: value.length > 8 ? 12 : 17, isBold: true }],
      { x: x + 12, width: each - 28 },
      sheet.y + 10,
    );
    sheet.write(toLabel(label), { x: x + 12, width: each - 28 }, sheet.y + 33);
  }
  sheet.y += boxHeight;
}

function drawHeading(sheet: PdfSheet, heading: string, lead: string, colour: string): void {
  sheet.y += GAP;
  // A heading is never left alone at the foot of a page.
  sheet.keepTogether(lead ? 60 : 130);
  sheet.y = sheet.write([{ text: heading, size: 13, isBold: true }]) + 3;
  sheet.rule(colour, 1.5);
  sheet.y += 2;
  if (lead) sheet.y = sheet.write([{ text: lead, size: 10 }], undefined, sheet.y + ROW_PADDING);
}

/** `drawBeside` is given the top of the words, which keep to `column`. */
function drawRow(
  sheet: PdfSheet,
  words: Words[],
  column: { x: number; width: number },
  drawBeside: (top: number) => void,
): void {
  sheet.keepTogether(sheet.measure(words, column.width) + 2 * ROW_PADDING);
  const top = sheet.y + ROW_PADDING;
  drawBeside(top);
  sheet.y = sheet.write(words, column, top) + ROW_PADDING - 2;
  sheet.rule(INK.line, 0.5);
}

function drawSite(sheet: PdfSheet, { name, grade, tone, trend, scores, uptime, remark }: ReportSite): void {
  const { pdf, left, width } = sheet;
  const { ink, wash } = TONE_COLOURS[tone];
  const chartX = left + width - 160;
  drawRow(sheet, toRowWords(name, trend, remark), { x: left + 46, width: width - 218 }, (top) => {
    pdf.roundedRect(left, top, 34, 34, 6).fill(wash);
    sheet.write(
      [{ text: grade ?? "–", size: 14, isBold: true, colour: ink }],
      { x: left, width: 34, align: "center" },
      top + 8.5,
    );
    const corners = plotScores(scores, CHART.width, CHART.height).map(([x, y]) => `${chartX + x} ${top + 4 + y}`);
    if (corners.length > 0) {
      pdf.rect(chartX, top + 4 + CHART.height, CHART.width, 0.5).fill(INK.line);
      pdf
        .path(`M ${corners.join(" L ")}`)
        .lineWidth(1.5)
        .stroke(ink);
    }
    const figure = [
      { text: uptime, size: 10.5, isBold: true },
      { text: "Uptime", size: 8, colour: INK.quiet },
    ];
    sheet.write(figure, { x: left + width - 84, width: 84, align: "right" }, top);
  });
}

function drawItem(sheet: PdfSheet, { tag, tone, title, text, footnote }: ReportItem): void {
  const { pdf, left, width } = sheet;
  const { ink, wash } = TONE_COLOURS[tone];
  drawRow(sheet, toRowWords(title, text, footnote), { x: left + 64, width: width - 64 }, (top) => {
    pdf.roundedRect(left, top - 1, 52, 16, 5).fill(wash);
    const words = tag.charAt(0).toUpperCase() + tag.slice(1);
    sheet.write(
      [{ text: words, size: 8, isBold: true, colour: ink }],
      { x: left, width: 52, align: "center" },
      top + 2,
    );
  });
}

/** It can take a second, so `makePdfFile` runs it on a thread. */
export function renderPdf(document: ReportDocument): Promise<Buffer> {
  const { branding, client, title, note, sites, sections, method } = document;
  const sheet = new PdfSheet({ Title: `${client}: ${title}`, Author: branding.name });
  drawTop(sheet, document);
  if (note) drawHeading(sheet, `A note from ${branding.name}`, note, branding.colour);
  drawHeading(sheet, "What we watch", "", branding.colour);
  for (const site of sites) drawSite(sheet, site);
  for (const { heading, lead, items } of sections) {
    drawHeading(sheet, heading, lead, branding.colour);
    for (const item of items) drawItem(sheet, item);
  }
  const closing = [{ text: method, size: 8, colour: INK.quiet }];
  sheet.y += GAP;
  sheet.keepTogether(sheet.measure(closing));
  sheet.write(closing);

  return sheet.finish((page, pages) => {
    const { pdf, left, width } = sheet;
    pdf.rect(0, 0, pdf.page.width, 9).fill(branding.colour);
    const footer = { text: `${branding.name} · ${client} · Page ${page} of ${pages}`, size: 7.5, colour: INK.quiet };
    sheet.write([footer], { x: left, width, align: "center" }, pdf.page.height - 40);
  });
}
