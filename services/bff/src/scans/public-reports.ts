import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { maskQuery } from "@watchpost/contracts/mask-query";
import { scanSchema } from "@watchpost/contracts/scan";
import { KINDS } from "@watchpost/contracts/target/kinds";
import type { FastifyReply } from "fastify";
import { LRUCache } from "lru-cache";
import { encodeQuickly, measureEncodedFile, sendEncoded, type EncodedFile } from "../http/encoding.ts";
import type { StoredScan } from "./scan-store.ts";
import { toScanView } from "./scan-view.ts";

/** How long a server answers from its copy, counted from before the read that made it. A deletion waits this out. */
const LEASE_MS = 250;
const MOST_BYTES = 16 * 1024 * 1024;

export interface PublicReport {
  file: EncodedFile;
  etag: string;
  /** The visitor who started it, if they are shown more than others are. */
  privilegedVisitor: string | undefined;
  expiresAt: number;
  readAt: number;
}

/** After this, no server still gives out a report that was deleted before it. */
export function outlastCopies(): Promise<void> {
  return sleep(LEASE_MS);
}

function findPrivilegedVisitor({ subject: { kind, target }, visitor }: StoredScan): string | undefined {
  return KINDS[kind].isPersonal || maskQuery(target) !== target ? visitor : undefined;
}

/** Finished reports as a stranger sees them, ready to send. Nothing that depends on a viewer is ever put here. */
export class PublicReports {
  readonly #reports = new LRUCache<string, PublicReport>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ file }) => measureEncodedFile(file),
  });

  /** For someone who is signed out. */
  find(id: string, visitor: string | undefined): PublicReport | undefined {
    const report = this.#reports.get(id);
    if (!report || performance.now() - report.readAt >= LEASE_MS || Date.now() >= report.expiresAt) return undefined;
    return visitor && visitor === report.privilegedVisitor ? undefined : report;
  }

  /** Undefined if the scan is not one that this visitor sees as any stranger does. `readAt` is when its read began. */
  async keep(scan: StoredScan, visitor: string | undefined, readAt: number): Promise<PublicReport | undefined> {
    const privilegedVisitor = findPrivilegedVisitor(scan);
    if (scan.state !== "done" || scan.depth === "owner" || (visitor && visitor === privilegedVisitor)) return undefined;
    const known = this.#reports.get(scan._id);
    // Readers who arrive together all renew the lease, and one of them is enough.
    if (known && readAt - known.readAt < LEASE_MS) return known;

    const body = Buffer.from(JSON.stringify(scanSchema.parse(toScanView(scan))));
    const etag = `W/"${createHash("sha256").update(body).digest("base64url")}"`;
    const file = known?.etag === etag ? known.file : await encodeQuickly(body);
    const report = { file, etag, privilegedVisitor, expiresAt: scan.expiresAt.getTime(), readAt };
    this.#reports.set(scan._id, report);
    return report;
  }
}

/** A browser may keep it, but asks each time, so it too learns of a deletion. */
export function sendPublicReport(reply: FastifyReply, { file, etag }: PublicReport): FastifyReply {
  reply.headers({ etag, "cache-control": "private, no-cache" });
  if (reply.request.headers["if-none-match"]?.includes(etag)) return reply.code(304).send();
  return sendEncoded(reply.type("application/json; charset=utf-8"), file);
}
