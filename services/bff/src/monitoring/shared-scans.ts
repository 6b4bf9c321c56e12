import type { Report } from "@watchpost/contracts/report";
import { writtenTarget } from "@watchpost/contracts/target/written";
import type { Engine, ScanOptions } from "@watchpost/engine/engine";
import type { Collection } from "mongodb";
import type { AssetStore } from "../assets/asset-store.ts";
import { withLease } from "../platform/lease.ts";
import type { Platform } from "../platform/platform.ts";
import { fromNow, MINUTE_MS } from "../platform/time.ts";
import { toTrace } from "../platform/traces.ts";
import { isRoutine, scanMustStartAfter, type RunningSchedule } from "../schedules/schedule.ts";

const SHARED_MS = 10 * MINUTE_MS;
const PURPOSE = "shared scan";

interface Dependencies extends Pick<Platform, "db" | "keyring"> {
  engine: Engine;
  assets: AssetStore;
}

interface SharedScan {
  _id: string;
  startedAt: Date;
  isRoutine: boolean;
  sealed: string;
  trace: string;
  expiresAt: Date;
}

/** One scan of a website serves every workspace that is due within ten minutes, and would ask for the very same scan. */
export class SharedScans {
  readonly #scans: Collection<SharedScan>;
  readonly #deps: Dependencies;

  constructor(deps: Dependencies) {
    this.#scans = deps.db.collection("sharedScans");
    this.#deps = deps;
  }

  async scan(check: RunningSchedule, options?: ScanOptions): Promise<Report> {
    const { db, keyring, engine, assets } = this.#deps;
    const monitoring = isRoutine(check) ? "routine" : "afresh";
    const scan = (): Promise<Report> => engine.scan(check.subject, { ...options, monitoring });
    if (!(await assets.isWatchedTwice(check.subject.target))) return scan();
    const _id = keyring.pseudonym(
      PURPOSE,
      writtenTarget(check.subject) + (options ? ` ${JSON.stringify(options)}` : ""),
    );
    const after = new Date(Math.max(Date.now() - SHARED_MS, scanMustStartAfter(check).getTime()));
    return withLease(db, `scan ${_id}`, async (): Promise<Report> => {
      const recent = await this.#scans.findOne({ _id, startedAt: { $gt: after } });
      if (recent && (isRoutine(check) || !recent.isRoutine)) return JSON.parse(keyring.decrypt(PURPOSE, recent.sealed));
      const report = await scan();
      const shared = {
        startedAt: new Date(report.startedAt),
        isRoutine: isRoutine(check),
        sealed: keyring.encrypt(PURPOSE, JSON.stringify(report)),
        trace: toTrace(keyring, check.subject.target),
        expiresAt: fromNow(SHARED_MS),
      };
      await this.#scans.replaceOne({ _id }, shared, { upsert: true });
      return report;
    });
  }

  async forgetTraces(traces: string[]): Promise<void> {
    await this.#scans.deleteMany({ trace: { $in: traces } });
  }
}
