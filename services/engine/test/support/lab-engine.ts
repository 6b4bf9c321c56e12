import tls from "node:tls";
import { parseTarget } from "@watchpost/contracts/target/parse-target";
import { startLab } from "@watchpost/lab/lab";
import { PATIENT_LIMITS } from "@watchpost/lab/patient-limits";
import { createEngine } from "../../src/engine.ts";
import { readEngineSettings } from "../../src/settings/engine-settings.ts";

/** A lab for the whole test file, and ways to scan it. */
export function useLab() {
  let count = 0;
  const world = {
    lab: undefined,
    engine: (settings = {}, cache) =>
      createEngine(
        readEngineSettings({
          ...world.lab.settings,
          ...PATIENT_LIMITS,
          ...(typeof settings === "function" ? settings(world.lab) : settings),
        }),
        cache,
      ),
    scan: (input, settings, onProgress) =>
      world.engine(settings).scan(parseTarget("website", input).value, { onProgress }),
    /** `options` are the engine's, such as `depth`. */
    scanWith: (input, options, settings) => world.engine(settings).scan(parseTarget("website", input).value, options),
    /** Adds a site under a name that looks like no other. `site` may be a function of that name. */
    add(site = {}) {
      const domain = `shop${`${++count}x`.repeat(3)}.test`;
      world.lab.add({ domain, ...(typeof site === "function" ? site(domain, world.lab) : site) });
      return domain;
    },
    requestsTo: (domain) => world.lab.requests.filter(({ url }) => url.hostname.endsWith(domain)),
  };
  beforeAll(async () => {
    world.lab = await startLab();
    tls.setDefaultCACertificates([world.lab.authority.pem]);
  });
  afterAll(() => world.lab.close());
  return world;
}

/** Each row's status by its id. */
export function statuses({ checks }) {
  return Object.fromEntries(checks.map(({ id, status }) => [id, status]));
}

export function row(report, id) {
  return report.checks.find((check) => check.id === id);
}
