import { createEngine, type Engine } from "@watchpost/engine/engine";
import type { Feature } from "../accounts/feature.ts";
import type { Needs } from "../accounts/needs.ts";
import type { OptOutStore } from "../opt-outs/opt-out-store.ts";
import type { PersonalParts } from "../personal/personal-feature.ts";
import { withMaskedReports } from "../platform/mask-report.ts";
import { withMeters } from "../platform/meters.ts";
import { providerCache } from "../platform/provider-cache.ts";
import { withTraces } from "../platform/traces.ts";
import type { ProofStore } from "../proofs/proof-store.ts";
import { may } from "../workspaces/roles.ts";
import { BrowserStatus } from "./browser-status.ts";
import { handleDeepScans } from "./deep-scan-job.ts";
import { addEventRoutes } from "./event-routes.ts";
import { handlePersonalScans } from "./personal-job.ts";
import { addPictureRoute } from "./picture-route.ts";
import { outlastCopies } from "./public-reports.ts";
import { handleScans } from "./scan-job.ts";
import { ScanReader } from "./scan-reader.ts";
import { addScanRoutes, addWorkspaceReportsRoute } from "./scan-routes.ts";
import { ScanStore } from "./scan-store.ts";

type Dependencies = Needs<
  "db" | "keyring" | "settings" | "meters" | "log" | "jobs" | "users" | "workspaces" | "sessions" | "throttles"
> &
  PersonalParts & { optOuts: OptOutStore; proofs: ProofStore };

export function scansFeature(
  below: Dependencies,
): Feature<{ engine: Engine; scanReader: ScanReader; browserStatus: BrowserStatus }> {
  const { db, keyring, settings, meters, optOuts } = below;
  const plainEngine = createEngine(settings.engine, providerCache(db, keyring), (host) => optOuts.covers(host));
  const engine = withMeters(withTraces(withMaskedReports(plainEngine), keyring), meters);
  const scans = new ScanStore(db, settings.limits);
  const scanReader = new ScanReader({ ...below, scans });
  const browserStatus = new BrowserStatus(below);
  const deps = { ...below, engine, scans, scanReader, browserStatus };
  return {
    parts: { engine, scanReader, browserStatus },
    start: () => browserStatus.follow(),
    routes: {
      async open(app) {
        await addScanRoutes(app, deps);
        addEventRoutes(app, deps);
        addPictureRoute(app, deps);
      },
      signedIn: (app) => addWorkspaceReportsRoute(app, deps),
    },
    jobs: [handleScans(deps), handleDeepScans(deps), handlePersonalScans(deps), browserStatus.job()],
    userData: {
      async export(account) {
        const reports = [];
        for (const scan of await scans.listStartedBy(account.user.id))
          if (await scanReader.mayOpen(scan, { account })) reports.push(await scanReader.read(scan, { account }));
        return { reports };
      },
      async erase(user) {
        const targets = await scans.forget(user.id);
        if (targets.length > 0) await outlastCopies();
        return targets;
      },
      adopt: (visitor, { user, workspace, role }) =>
        scans.adopt(visitor, { userId: user.id, workspaceId: may(role, "scan") ? workspace._id : user.id }),
    },
  };
}
