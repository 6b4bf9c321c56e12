import type { FastifyReply } from "fastify";
import { Piscina } from "piscina";
import { ProblemError } from "../../http/problems.ts";
import { takeTurns } from "../../http/take-turns.ts";
import type { ReportDocument } from "../report-document.ts";

const MOST_MS = 60_000;
const BUSY = new ProblemError(503, "overloaded", "We are making other PDFs just now. Try again in 10 seconds.", 10);

/** One PDF takes tens of megabytes and up to a second, so they are made one at a time, on a thread that ends when it is idle. */
const THREAD = {
  filename: new URL("report-pdf.ts", import.meta.url).href,
  name: "renderPdf",
  minThreads: 0,
  maxThreads: 1,
  idleTimeout: 10_000,
  env: {},
  resourceLimits: { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 8 },
};

let thread: Piscina<ReportDocument, Uint8Array> | undefined;
const inTurn = takeTurns({ atOnce: 1, mostWaiting: 8, busy: BUSY });

async function renderApart(document: ReportDocument): Promise<Buffer> {
  thread ??= new Piscina(THREAD);
  return Buffer.from(await thread.run(document, { signal: AbortSignal.timeout(MOST_MS) }));
}

export async function makePdfFile(
  document: ReportDocument,
  month: string,
): Promise<{ filename: string; bytes: Buffer }> {
  const client =
    document.client
      .normalize("NFD")
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .match(/[a-z\d]+/g) ?? [];
  return {
    filename: `${[...client, "security-report", month].join("-")}.pdf`,
    bytes: await inTurn(() => renderApart(document)),
  };
}

export async function sendPdf(reply: FastifyReply, document: ReportDocument, month: string): Promise<FastifyReply> {
  const { filename, bytes } = await makePdfFile(document, month);
  return reply.type("application/pdf").header("content-disposition", `attachment; filename="${filename}"`).send(bytes);
}
