import { importList as operation } from "@watchpost/contracts/api/operations/imports";
import { narrowClients } from "@watchpost/contracts/client";
import type { ListPreview } from "@watchpost/contracts/imported-list";
import { writtenTarget } from "@watchpost/contracts/target/written";
import { plainText } from "@watchpost/engine/judging/plain-text";
import { importList } from "@watchpost/importer/import-list";
import type { ImportedList } from "@watchpost/importer/list";
import type { Feature } from "../accounts/feature.ts";
import { ProblemError } from "../http/problems.ts";
import { clientAddress, limitPerMinute } from "../http/rate-limits.ts";
import { addRoute, addTree, takeRawBodies, type App } from "../http/route.ts";
import { takeTurns } from "../http/take-turns.ts";
import type { TargetDependencies } from "../scans/admit-target.ts";
import { lookUpTargets, type TargetCheck } from "./check-targets.ts";

const BUSY = new ProblemError(503, "overloaded", "We are reading other files just now. Try again in a few seconds.", 5);

function toCheck(entry: ImportedList["entries"][number]): TargetCheck & { row: number } {
  const { row, input: typed } = entry;
  return entry.ok
    ? { row, typed, state: "unchecked", subject: entry.value }
    : { row, typed, state: "refused", ...entry.error };
}

async function previewList(deps: TargetDependencies, list: ImportedList): Promise<ListPreview> {
  const checks = await lookUpTargets<{ row: number }>(deps, list.entries.map(toCheck));
  const usable = checks.filter((check) => check.state !== "refused");
  const targets = usable.map(({ subject }) => writtenTarget(subject));
  return {
    targets,
    clients: narrowClients(list.clients, targets),
    unchecked: usable
      .filter(({ state }) => state === "unchecked")
      .map(({ row, subject }) => ({ row, target: writtenTarget(subject) })),
    badRows: checks
      .filter((check) => check.state === "refused")
      .map(({ row, typed, message }) => ({ row, text: plainText(typed, 80), message })),
    duplicates: list.duplicates,
    notes: list.notes.map((note) => plainText(note)),
  };
}

/** The tree takes every body as it was sent, so it must have no other route. */
function addImportRoute(tree: App, deps: TargetDependencies): void {
  const { settings } = deps;
  const { uploadsPerAddress, importsAtOnce } = settings.billing;
  const throttle = limitPerMinute({ most: uploadsPerAddress, what: "uploads a minute from one address" });
  const inTurn = takeTurns({ atOnce: importsAtOnce, busy: BUSY });

  takeRawBodies(tree);
  addRoute(
    tree,
    {
      ...operation,
      options: { bodyLimit: settings.imports.bytes, onRequest: (request) => throttle(request, clientAddress(request)) },
    },
    ({ body, params: { kind }, query: { name = "" } }) =>
      inTurn(async () => {
        const bytes = Buffer.isBuffer(body) ? body : Buffer.alloc(0);
        const list = await importList({
          bytes,
          name,
          kind,
          withClients: true,
          limits: settings.imports,
          targetLimits: settings.engine.limits,
        });
        return previewList(deps, list);
      }),
  );
}

export function importsFeature(deps: TargetDependencies): Feature {
  return { routes: { open: (app) => addTree(app, "imports", (tree) => addImportRoute(tree, deps)) } };
}
