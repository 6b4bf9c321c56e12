import { glob } from "node:fs/promises";
import { flushCompileCache } from "node:module";
import { dirname, join } from "node:path";
import { serveMetrics } from "@watchpost/bff/operations/metrics/metrics-route";
import { readSettings, type Settings } from "@watchpost/bff/platform/settings/settings";
import { StartError } from "@watchpost/bff/platform/start-error";
import { startServer } from "@watchpost/bff/server";
import { openServices } from "@watchpost/bff/services";
import { startWorker } from "@watchpost/bff/worker";
import { readErrorCode } from "@watchpost/engine/network/failure";
import { UserError } from "../exit.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { startLocalDatabase } from "./local-database.ts";

export interface ServeOptions {
  worker: boolean;
  development?: string[];
}

const PROJECT = join(import.meta.dirname, "../../../..");

async function bundledBuilds(): Promise<string[]> {
  const manifests = await Array.fromAsync(glob("{shell,mfe-*}/dist/release.json", { cwd: PROJECT }));
  return manifests.map((path) => join(PROJECT, dirname(path)));
}

/** npm and the launcher each pass Ctrl-C on, so it arrives several times. Only the first counts. */
function stopSignal(): Promise<undefined> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve(undefined));
  });
}

function explained(
  error: unknown,
  { host, dataDir }: Settings,
  [setting, port]: [string, number | undefined],
): unknown {
  if (error instanceof StartError) return new UserError(error.message);
  const code = readErrorCode(error);
  const isListening = error instanceof Error && "syscall" in error && error.syscall === "listen";
  if (code === "EADDRINUSE")
    return new UserError(`Port ${port} is in use. Stop what is using it, or set ${setting} to another.`);
  if (isListening) return new UserError(`Cannot listen on ${host}:${port} (${code}). Check HOST and ${setting}.`);
  if (["EACCES", "ENOTDIR", "EROFS", "EEXIST"].includes(code))
    return new UserError(`Cannot write to DATA_DIR, ${dataDir} (${code}).`);
  return error;
}

/** Starts the database, the worker and the site in that order, and stops them in the reverse. */
export async function serveCommand(options: ServeOptions & { site: boolean }): Promise<void> {
  const settings = readSettings(process.env);
  if (options.development && settings.deployment === "production")
    throw new UserError("--development is refused in production.");
  const { metricsPort } = settings.operations;
  const stopped = stopSignal();
  const running = new AsyncDisposableStack();

  try {
    const local = settings.mongodbUri
      ? undefined
      : running.adopt(await startLocalDatabase(settings.dataDir), (one) => one.stop());
    const builds = { bundled: options.site ? await bundledBuilds() : [], development: options.development };
    const services = await openServices(settings, settings.mongodbUri ?? local?.uri ?? "", { builds });
    running.defer(services.close);
    if (options.worker) running.adopt(await startWorker(services), (one) => one.stop());
    if (options.site) {
      const server = running.adopt(await startServer(services), (one) => one.stop());
      process.stdout.write(`${settings.productName} is ready at ${settings.publicOrigin ?? server.url}\n`);
    } else {
      running.defer(await startHeartbeat(services));
      if (metricsPort) running.adopt(await serveMetrics(services, metricsPort), (one) => one.close());
      process.stdout.write("The worker is ready.\n");
    }
    flushCompileCache();
    const failure = await Promise.race([stopped, ...(local ? [local.lost] : [])]);
    if (failure) throw failure;
  } catch (error) {
    throw explained(error, settings, options.site ? ["PORT", settings.port] : ["METRICS_PORT", metricsPort]);
  } finally {
    await running.disposeAsync();
  }
}
