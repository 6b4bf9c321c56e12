import underPressure from "@fastify/under-pressure";
import Fastify, { type FastifyBaseLogger, type FastifyRequest } from "fastify";
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from "fastify-type-provider-zod";
import { protectBrowsers } from "./http/browser-protection.ts";
import { addHealthRoutes } from "./http/health-routes.ts";
import { describeApi } from "./http/openapi.ts";
import { problemHandler, ProblemError, sendProblem } from "./http/problems.ts";
import { addRateLimits } from "./http/rate-limits.ts";
import type { App } from "./http/route.ts";
import { addVisitorCookie } from "./http/visitor.ts";
import type { LiveSource } from "./releases/composition.ts";
import { addReleaseRoutes } from "./releases/release-routes.ts";
import type { ReleaseStore } from "./releases/release-store.ts";
import { addScanRoutes } from "./scans/scan-routes.ts";
import type { Services } from "./services.ts";
import { addPageRoutes } from "./site/page-routes.ts";

const OVERLOADED_DELAY_MS = 3000;

/** A report's address is its key, so the log gets the route's pattern and not the path. */
function loggedRequest({ method, routeOptions }: FastifyRequest): object {
  return { method, route: routeOptions.url };
}

export async function buildApp(services: Services, releases: ReleaseStore, live: LiveSource): Promise<App> {
  const { settings, log } = services;
  const onError = problemHandler(settings);
  const loggerInstance: FastifyBaseLogger = log.child({}, { serializers: { req: loggedRequest } });
  const app: App = Fastify({
    loggerInstance,
    bodyLimit: settings.limits.bodyBytes,
    trustProxy: settings.trustedProxies ?? false,
    requestTimeout: 30_000,
    frameworkErrors: onError,
    return503OnClosing: false,
  }).withTypeProvider<ZodTypeProvider>();

  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.removeContentTypeParser("text/plain");
  app.setErrorHandler(onError);
  app.setNotFoundHandler((_request, reply) =>
    sendProblem(reply, new ProblemError(404, "not-found", "There is nothing at this address.")),
  );

  await protectBrowsers(app, settings);
  await app.register(underPressure, {
    maxEventLoopDelay: OVERLOADED_DELAY_MS,
    pressureHandler: (_request, reply) =>
      void sendProblem(reply, new ProblemError(503, "overloaded", "We are too busy just now. Try again shortly.", 5)),
  });
  await addVisitorCookie(app, services);
  await addRateLimits(app, services);
  await describeApi(app, settings);

  addHealthRoutes(app, services);
  addScanRoutes(app, services);
  addReleaseRoutes(app, releases, live);
  addPageRoutes(app, services, live);
  return app;
}
