import { buildApp } from "./app.ts";
import { noteOrigin } from "./platform/site-origin.ts";
import { adoptBundledBuilds } from "./releases/bundled-builds.ts";
import { liveSource } from "./releases/composition.ts";
import { withDevelopmentBuilds } from "./releases/development-builds.ts";
import { ReleaseStore } from "./releases/release-store.ts";
import type { Services } from "./services.ts";

export interface Builds {
  /** Folders that each hold a build and its release.json. */
  bundled: string[];
  development?: string[] | undefined;
}

export interface Server {
  url: string;
  stop: () => Promise<void>;
}

export async function startServer(services: Services, builds: Builds): Promise<Server> {
  const { host, port, operations } = services.settings;
  const releases = new ReleaseStore(services.db);
  await adoptBundledBuilds(services, releases, builds.bundled);
  const live = await liveSource(services.db, releases);

  const { app, drain } = await buildApp(
    services,
    releases,
    builds.development ? withDevelopmentBuilds(live, builds.development) : live,
  );
  try {
    const address = await app.listen({ host, port });
    const url = address.replace("127.0.0.1", "localhost");
    await noteOrigin(services.db, `http://localhost:${new URL(url).port}`);
    return { url, stop: () => drain.finish(operations.drainMs) };
  } catch (error) {
    await app.close();
    throw error;
  }
}
