import {
  checkBuild,
  checkRelease,
  createPreview,
  listReleases,
  promoteRelease,
  publishRelease,
  rollBackRelease,
  setCanary,
} from "@watchpost/contracts/api/operations/releases";
import { encode } from "../http/encoding.ts";
import { addRoute, type App } from "../http/route.ts";
import { promote, rollBack, startCanary } from "./changes.ts";
import { fileConflicts } from "./gate/files.ts";
import { findConflicts, liveConflicts } from "./gate/gate.ts";
import { createPreviewLink } from "./preview.ts";
import type { ReleaseContext } from "./release-context.ts";
import { readStatus } from "./status.ts";
import { getToken, requirePart, requirePromoter, requireToken } from "./token-gate.ts";
import { readUpload, uploadBodyLimit } from "./upload.ts";

/** What a team's pipeline calls. Give it a tree of its own, which it closes to all but release tokens. */
export function addTeamRoutes(app: App, context: ReleaseContext): void {
  const { settings, history, pointers } = context;
  requireToken(app, context);
  const bodyLimit = uploadBodyLimit(settings);

  addRoute(app, listReleases, (request) => readStatus(context, getToken(request).part));

  addRoute(app, { ...publishRelease, options: { bodyLimit } }, async (request) => {
    const { name, version } = request.body.release;
    const actor = requirePart(request, name);
    const { release, files } = readUpload(request.body, settings);
    const isNew = await context.releases.add(release, files);
    if (isNew) await history.record({ action: "published", name, version, actor });
    return { name, version, isNew };
  });

  addRoute(app, { ...checkBuild, options: { bodyLimit } }, async (request) => {
    requirePart(request, request.body.release.name);
    const { release, files } = readUpload(request.body, settings);
    const aboutFiles = await fileConflicts(
      release,
      async (_hash, at) => files[at] && encode(files[at]),
      settings.releases,
    );
    return { conflicts: [...(await liveConflicts(context, release, await pointers.list())), ...aboutFiles] };
  });

  addRoute(app, checkRelease, async (request) => {
    requirePart(request, request.params.name);
    return {
      conflicts: await findConflicts(
        context,
        await context.releases.require(request.params.name, request.body.version),
      ),
    };
  });

  addRoute(app, promoteRelease, async (request) =>
    promote(context, { ...request.params, ...request.body }, requirePromoter(request, request.params.name)),
  );

  addRoute(app, setCanary, async (request) =>
    startCanary(context, { ...request.params, ...request.body }, requirePromoter(request, request.params.name)),
  );

  addRoute(app, rollBackRelease, async (request) =>
    rollBack(context, { ...request.params, ...request.body }, requirePromoter(request, request.params.name)),
  );

  addRoute(app, createPreview, async (request, reply) => {
    // A preview runs in the session of anyone who is sent its link.
    requirePromoter(request, request.params.name);
    const release = await context.releases.require(request.params.name, request.body.version);
    return reply.code(201).send(await createPreviewLink(context, release, getToken(request).id, request.body.minutes));
  });

  // Without a token, nobody learns even which addresses under the prefix exist.
  app.all("/api/v1/releases/*", { schema: { hide: true } }, (_request, reply) => reply.callNotFound());
}
