import type { Site } from "@watchpost/contracts/site";
import type { Services } from "../services.ts";

export function siteFacts({ settings, engine }: Services): Site {
  const { userAgent, limits } = settings.engine;
  return {
    productName: settings.productName,
    ...settings.operator,
    reportHours: settings.limits.reportHours,
    scanner: {
      userAgent,
      seconds: limits.scanMs / 1000,
      requests: limits.requests,
      ports: [...limits.ports],
      blocklists: engine.blocklists,
    },
    demoTargets: settings.demoTargets,
  };
}
