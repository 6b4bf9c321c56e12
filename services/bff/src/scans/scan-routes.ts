import { fillPath } from "@watchpost/contracts/api/operation";
import { getScan } from "@watchpost/contracts/api/operations/scan-report";
import { createScan, listScans } from "@watchpost/contracts/api/operations/scans";
import { listWorkspaceReports } from "@watchpost/contracts/api/operations/workspaces";
import { SCAN_FORM_PATH } from "@watchpost/contracts/page-names";
import type { FastifyReply, FastifyRequest } from "fastify";
import * as z from "zod/mini";
import { getPrincipal } from "../accounts/principal.ts";
import { addRoute, addTree, type App } from "../http/route.ts";
import { PublicReports, sendPublicReport } from "./public-reports.ts";
import { requireRoom } from "./require-room.ts";
import type { ScanReader } from "./scan-reader.ts";
import { startScan, type StartDependencies } from "./start-scan.ts";

const RECENT_REPORTS = 5;
const WORKSPACE_REPORTS = 100;

type Dependencies = StartDependencies & { scanReader: ScanReader };

export async function addScanRoutes(app: App, deps: Dependencies): Promise<void> {
  const { throttles, scanReader } = deps;
  const publicReports = new PublicReports();
  // A refusal for want of room costs little, and none of the visitor's allowance.
  const onRequest = [
    (_request: FastifyRequest, reply: FastifyReply) => requireRoom(deps, reply),
    throttles.scanFromAddress,
  ];

  addRoute(app, { ...createScan, options: { onRequest } }, async ({ body }, reply) => {
    const created = { id: await startScan(deps, reply, body) };
    return reply.header("location", fillPath(getScan, created)).send(created);
  });

  await addTree(app, "scan form", (tree) => {
    tree.addContentTypeParser<string>(
      "application/x-www-form-urlencoded",
      { parseAs: "string" },
      (_request, text, done) => done(null, Object.fromEntries(new URLSearchParams(text))),
    );
    const schema = { hide: true, body: z.pick(createScan.body, { kind: true, target: true }) };
    tree.post(SCAN_FORM_PATH, { schema, onRequest }, async ({ body }, reply) =>
      reply.redirect(`/report/${await startScan(deps, reply, body)}`, 303),
    );
  });

  addRoute(app, listScans, async (_request, reply) => {
    return { scans: await scanReader.listReports(await scanReader.identify(reply), RECENT_REPORTS) };
  });

  addRoute(app, getScan, async ({ params: { id } }, reply) => {
    const reader = await scanReader.identify(reply);
    const copy = reader.account ? undefined : publicReports.find(id, reader.visitor);
    if (copy) return sendPublicReport(reply, copy);
    const readAt = performance.now();
    const scan = await scanReader.find(id, reader);
    const kept = reader.account ? undefined : await publicReports.keep(scan, reader.visitor, readAt);
    return kept ? sendPublicReport(reply, kept) : scanReader.read(scan, reader);
  });
}

export function addWorkspaceReportsRoute(app: App, { scanReader }: { scanReader: ScanReader }): void {
  addRoute(app, listWorkspaceReports, async (request) => {
    return { scans: await scanReader.listReports({ account: getPrincipal(request) }, WORKSPACE_REPORTS) };
  });
}
