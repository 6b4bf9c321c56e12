import { getComposition } from "@watchpost/contracts/api/operations/composition";
import type { Release } from "@watchpost/contracts/release";
import type { FastifyRequest } from "fastify";
import type { Feature } from "../accounts/feature.ts";
import type { Needs } from "../accounts/needs.ts";
import { addRoute, addTree } from "../http/route.ts";
import { readVisitor } from "../http/visitor.ts";
import { repeatJob } from "../platform/jobs/job.ts";
import { HOUR_MS } from "../platform/time.ts";
import { addAdminRoutes } from "./admin-routes.ts";
import { adoptBundledBuilds } from "./bundled-builds.ts";
import { addReportRoute } from "./canary/report-route.ts";
import { TallyStore } from "./canary/tally-store.ts";
import { collectReleases } from "./collect.ts";
import { createLiveReader, toComposition, type ReadLive } from "./composition.ts";
import { withDevelopmentBuilds } from "./development-builds.ts";
import { addFileRoute } from "./file-route.ts";
import type { FileStore } from "./file-store.ts";
import { HistoryStore } from "./history-store.ts";
import { mailTeams } from "./mail-teams.ts";
import { PointerStore } from "./pointer-store.ts";
import { addPreviewRoute, findPreview } from "./preview.ts";
import type { ReleaseContext } from "./release-context.ts";
import { ReleaseStore } from "./release-store.ts";
import { warnOfConflicts } from "./status.ts";
import { addTeamRoutes } from "./team-routes.ts";
import { TokenStore } from "./token-store.ts";
import { chooseReleases } from "./view.ts";

export interface ReleaseParts {
  releaseTokens: TokenStore;
  releasePointers: PointerStore;
  releaseTallies: TallyStore;
  releaseFiles: FileStore;
  readLiveReleases: ReadLive;
  findPreview: (request: FastifyRequest) => Promise<Release | undefined>;
}

export function releasesFeature(
  below: Needs<"db" | "builds" | "settings" | "keyring" | "log" | "site" | "outbox">,
): Feature<ReleaseParts> {
  const { db, builds, settings } = below;
  const releases = new ReleaseStore(db);
  const history = new HistoryStore(db);
  const pointers = new PointerStore(db, releases, history);
  const tokens = new TokenStore(db);
  const tallies = new TallyStore(below);
  const context: ReleaseContext = { ...below, releases, history, pointers, tokens, tallies, operations: new Set() };
  const readStored = createLiveReader(pointers, releases);
  const readLive = builds.development ? withDevelopmentBuilds(readStored, builds.development) : readStored;

  return {
    parts: {
      releaseTokens: tokens,
      releasePointers: pointers,
      releaseTallies: tallies,
      releaseFiles: releases.files,
      readLiveReleases: readLive,
      findPreview: (request) => findPreview(context, request),
    },
    routes: {
      hooks(app) {
        app.addHook("onRoute", ({ schema }) => {
          if (schema?.operationId) context.operations.add(schema.operationId);
        });
        app.addHook("onReady", () => warnOfConflicts(context));
      },
      async open(app) {
        await adoptBundledBuilds(context, builds.bundled);
        // Read before the first request, so that there is always a page to give while the database is down.
        await readStored();
        addRoute(app, getComposition, async (request) => {
          const audience = { visitor: readVisitor(request), preview: await findPreview(context, request) };
          return toComposition(chooseReleases(await readLive(), audience, request, settings));
        });
        addFileRoute(app, releases);
        addPreviewRoute(app, context);
        addReportRoute(app, context);
        addAdminRoutes(app, context);
        await addTree(app, "teams", (teams) => addTeamRoutes(teams, context));
      },
    },
    jobs: [
      repeatJob("release-upkeep", HOUR_MS, async () => {
        await mailTeams(context);
        await collectReleases(context);
      }),
    ],
  };
}
