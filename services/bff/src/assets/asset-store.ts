import type { OwnerScanSettings } from "@watchpost/contracts/asset";
import type { Target, TargetKind } from "@watchpost/contracts/target/target";
import { writtenTarget } from "@watchpost/contracts/target/written";
import type { ClientSession, Collection, Db, Filter, FindCursor } from "mongodb";
import * as z from "zod";
import { findDeepHours } from "../billing/catalogue.ts";
import type { Job } from "../platform/jobs/job.ts";
import { JobQueue } from "../platform/jobs/job-queue.ts";
import { literally } from "../platform/literal.ts";
import { randomId } from "../platform/random-id.ts";
import { inTransaction } from "../platform/transaction.ts";
import type { CheckType } from "../schedules/schedule.ts";
import type { ScheduleStore } from "../schedules/schedule-store.ts";
import type { Label, LabelChange } from "../workspaces/label.ts";
import { DOWN_POINTS, getCheckHours, getPlanId, isWithSite, type AssetSummary, type StoredAsset } from "./asset.ts";
import { searchSuffixes } from "./suffixes.ts";

export const PAGE_SIZE = 50;
/** A longer transaction would more often meet a worker's claim, and start again. */
const BATCH_SIZE = 200;
const CHECKING_FIELDS = { quick: "isChecking", deep: "isCheckingDeep" } as const;

/** The assets with these ids have new covers, or have been removed. */
export const COVERS_JOB: Job<{ ids: string[] }> = { name: "covers", data: z.object({ ids: z.array(z.string()) }) };

export interface AssetQuery {
  kind?: TargetKind | undefined;
  label?: string | undefined;
  /** All that a client's viewer may be shown, whatever else is asked. */
  onlyLabels?: string[] | undefined;
  search?: string | undefined;
  subject?: Target | undefined;
  /** Only those with one of these targets, or only those with none of these ids. */
  targets?: string[];
  exceptIds?: string[];
  ids?: string[] | undefined;
}

export type NewCover = Pick<StoredAsset, "_id" | "cover" | "status">;

function toFilter(workspaceId: string, query: AssetQuery): Filter<StoredAsset> {
  const { kind, label, onlyLabels, search, subject, targets, exceptIds, ids } = query;
  const literal = search && literally(search);
  return {
    workspaceId,
    ...(kind && { kind }),
    ...((label || onlyLabels) && { label: { ...(label && { $eq: label }), ...(onlyLabels && { $in: onlyLabels }) } }),
    ...(literal && { $or: [{ key: literal }, { label: literal }] }),
    ...(targets && { $and: [{ "subject.target": { $in: targets } }] }),
    ...(exceptIds?.length && { _id: { $nin: exceptIds } }),
    ...(ids && { _id: { $in: ids } }),
    // A handle can be spelt like a mail domain. One with no platform is that handle on any.
    ...(subject && { kind: subject.kind }),
    ...(subject && ("platform" in subject ? { key: writtenTarget(subject) } : { "subject.target": subject.target })),
  };
}

/** A workspace's assets. Whatever concerns an asset's schedule too is written to both in one transaction. */
export class AssetStore {
  readonly #db: Db;
  readonly #assets: Collection<StoredAsset>;
  readonly #schedules: ScheduleStore;
  readonly #jobs: JobQueue;

  constructor(db: Db, schedules: ScheduleStore) {
    this.#db = db;
    this.#assets = db.collection("assets");
    this.#schedules = schedules;
    this.#jobs = new JobQueue(db);
  }

  find(workspaceId: string, _id: string, session?: ClientSession): Promise<StoredAsset | null> {
    return this.#assets.findOne({ _id, workspaceId }, { session });
  }

  findByIds(ids: string[]): Promise<StoredAsset[]> {
    return this.#assets.find({ _id: { $in: ids } }).toArray();
  }

  findByTargets(workspaceId: string, kind: TargetKind, subjects: Target[]): Promise<StoredAsset[]> {
    const key = { $in: subjects.map(writtenTarget) };
    return this.#assets.find({ workspaceId, kind, key }, { sort: { key: 1 } }).toArray();
  }

  async findNewAmong(workspaceId: string, kind: TargetKind, subjects: Target[]): Promise<Target[]> {
    const known = new Set((await this.findByTargets(workspaceId, kind, subjects)).map(({ key }) => key));
    return subjects.filter((subject) => !known.has(writtenTarget(subject)));
  }

  listWorstFirst(workspaceId: string, query: AssetQuery = {}): FindCursor<StoredAsset> {
    return this.#assets.find(toFilter(workspaceId, query), { sort: { "summary.worst": -1, key: 1 } });
  }

  listWorstFirstForMembers(workspaceId: string, query: AssetQuery): FindCursor<StoredAsset> {
    return this.#assets.find(toFilter(workspaceId, query), { sort: { "summary.memberWorst": -1, key: 1 } });
  }

  async findPage(
    workspaceId: string,
    query: AssetQuery,
    page = "1",
  ): Promise<{ found: StoredAsset[]; total: number; pages: number }> {
    const cursor = this.listWorstFirst(workspaceId, query)
      .skip((Number(page) - 1) * PAGE_SIZE)
      .limit(PAGE_SIZE);
    const [found, total] = await Promise.all([cursor.toArray(), this.count(workspaceId, query)]);
    return { found, total, pages: Math.ceil(total / PAGE_SIZE) };
  }

  /** Those that their owner has not paused, in the order in which they get the plan's places. */
  async listByPriority(workspaceId: string, ...kinds: TargetKind[]): Promise<StoredAsset[]> {
    const options = { sort: { chosenAt: -1, createdAt: 1, key: 1 }, projection: { suffixes: 0 } } as const;
    const filter = { workspaceId, kind: { $in: kinds }, "cover.type": { $ne: "paused" } };
    const line = await this.#assets.find(filter, options).toArray();
    return [...line.filter((asset) => !asset.isLastInLine), ...line.filter((asset) => asset.isLastInLine)];
  }

  async listLabels(workspaceId: string): Promise<string[]> {
    return (await this.#assets.distinct("label", { workspaceId })).flatMap((label) => label ?? []);
  }

  async isAnyCovered(label: Label): Promise<boolean> {
    return (await this.#assets.countDocuments({ ...label, "cover.planId": { $exists: true } }, { limit: 1 })) > 0;
  }

  async countByLabel(workspaceId: string): Promise<Map<string, number>> {
    const counts = this.#assets.aggregate<{ _id: string; count: number }>([
      { $match: { workspaceId } },
      { $sortByCount: "$label" },
    ]);
    return new Map(await counts.map(({ _id, count }) => [_id, count] as const).toArray());
  }

  count(workspaceId: string, query: AssetQuery): Promise<number> {
    return this.#assets.countDocuments(toFilter(workspaceId, query));
  }

  countPlacesTaken(workspaceId: string, kind: TargetKind): Promise<number> {
    const hasPlace = { "cover.type": { $in: ["free", "paid"] }, "cover.isWithSite": { $ne: true } };
    return this.#assets.countDocuments({ workspaceId, kind, ...hasPlace });
  }

  async hasAnyAnsweredSince(since: Date): Promise<boolean> {
    return (await this.#assets.countDocuments({ "summary.answeredAt": { $gt: since } }, { limit: 1 })) > 0;
  }

  add(workspaceId: string, subjects: Target[], label?: string): Promise<void> {
    const createdAt = new Date();
    const added = subjects.map((subject): StoredAsset => ({
      _id: randomId(),
      workspaceId,
      kind: subject.kind,
      subject,
      key: writtenTarget(subject),
      suffixes: searchSuffixes(writtenTarget(subject)),
      label,
      createdAt,
      cover: { type: "free" },
      status: "inactive",
      isChecking: true,
      summary: { worst: 0, memberWorst: 0 },
    }));
    return this.#inBatches(added, async (batch, session) => {
      await this.#assets.insertMany(batch, { session });
      await this.#schedules.add(batch, session);
    });
  }

  async setLabel(_id: string, label: string | null): Promise<void> {
    await this.#assets.updateOne({ _id }, label === null ? { $unset: { label: true } } : { $set: { label } });
  }

  async labelTargets(
    workspaceId: string,
    kind: TargetKind,
    groups: { label: string; keys: string[] }[],
  ): Promise<void> {
    await this.#assets.bulkWrite(
      groups.map(({ label, keys }) => ({
        updateMany: { filter: { workspaceId, kind, key: { $in: keys } }, update: { $set: { label } } },
      })),
    );
  }

  async relabel({ newLabel, ...label }: LabelChange, session: ClientSession): Promise<void> {
    await this.#assets.updateMany(label, { $set: { label: newLabel } }, { session });
  }

  async unlabel(label: Label, session: ClientSession): Promise<void> {
    await this.#assets.updateMany(label, { $unset: { label: true } }, { session });
  }

  async setKnownHosts(_id: string, knownHosts: string[], session: ClientSession): Promise<void> {
    await this.#assets.updateOne({ _id }, { $set: { knownHosts } }, { session });
  }

  async setOwnerScan(_id: string, ownerScan: OwnerScanSettings): Promise<void> {
    await this.#assets.updateOne({ _id }, { $set: { ownerScan } });
  }

  /** Puts assets first in line for their plan's places. It ends any pause but a suspension. */
  async choose(ids: string[]): Promise<void> {
    const paused = { _id: { $in: ids }, "cover.type": { $in: ["paused", "over-allowance"] } };
    await this.#assets.updateMany(
      { _id: { $in: ids } },
      { $set: { chosenAt: new Date() }, $unset: { isLastInLine: true } },
    );
    await this.#assets.updateMany(paused, { $set: { cover: { type: "free" } } });
  }

  /** Undefined takes their grants away. */
  async setGrant(ids: string[], grant: StoredAsset["grant"]): Promise<void> {
    await this.#assets.updateMany({ _id: { $in: ids } }, grant ? { $set: { grant } } : { $unset: { grant: true } });
  }

  setCovers(covers: NewCover[]): Promise<void> {
    return this.#inBatches(covers, async (batch, session) => {
      await this.#assets.bulkWrite(
        batch.map(({ _id, cover, status }) => ({
          updateOne: {
            filter: { _id },
            update: { $set: { cover, status, ...(isWithSite({ cover }) && { isLastInLine: true }) } },
          },
        })),
        { session },
      );
      await this.#jobs.add(COVERS_JOB, { ids: batch.map(({ _id }) => _id) }, { session });
      const byHours = [
        ["quick", Map.groupBy(batch, getCheckHours)],
        ["deep", Map.groupBy(batch, (one) => findDeepHours(getPlanId(one)))],
      ] as const;
      for (const [type, groups] of byHours) {
        for (const [checkHours, group] of groups) {
          const ids = group.map(({ _id }) => _id);
          await this.#schedules.apply(type, ids, { type: "plan-changed", at: new Date(), checkHours }, session);
        }
      }
    });
  }

  markRequested(type: CheckType, ids: string[]): Promise<void> {
    return this.#inBatches(ids, async (batch, session) => {
      await this.#schedules.apply(type, batch, { type: "requested", at: new Date() }, session);
      await this.#assets.updateMany({ _id: { $in: batch } }, { $set: { [CHECKING_FIELDS[type]]: true } }, { session });
    });
  }

  async isWatchedTwice(target: string): Promise<boolean> {
    const options = { limit: 2, projection: { _id: 0, "subject.target": 1 } };
    return (await this.#assets.find({ "subject.target": target }, options).toArray()).length > 1;
  }

  async writeSummary(
    _id: string,
    summary: AssetSummary,
    session: ClientSession,
    check?: { type: CheckType; isAwaited: boolean },
  ): Promise<void> {
    const checking = check && { [CHECKING_FIELDS[check.type]]: check.isAwaited };
    await this.#assets.updateOne({ _id }, { $set: { summary, ...checking } }, { session });
  }

  /** Says why a site is down, or with undefined that it is not, and moves it in the lists to match. */
  async setDown(_id: string, reason: string | undefined): Promise<void> {
    const points = reason ? DOWN_POINTS : { $cond: ["$summary.trouble", DOWN_POINTS, 0] };
    const rank = (field: string): object => ({ $add: [{ $mod: [`$summary.${field}`, DOWN_POINTS] }, points] });
    const down = reason ? { down: { $literal: reason }, unread: "$$REMOVE" } : { down: "$$REMOVE" };
    await this.#assets.updateOne({ _id }, [
      { $set: { summary: { ...down, worst: rank("worst"), memberWorst: rank("memberWorst") } } },
    ]);
  }

  async remove(_id: string, session: ClientSession): Promise<void> {
    await this.#assets.deleteOne({ _id }, { session });
    await this.#schedules.remove(_id, session);
    await this.#jobs.add(COVERS_JOB, { ids: [_id] }, { session });
  }

  /** Gives the targets that it has deleted. */
  async forget(workspaceId: string): Promise<string[]> {
    const targets = await this.#assets.distinct("subject.target", { workspaceId });
    await this.#schedules.forget(workspaceId);
    await this.#assets.deleteMany({ workspaceId });
    return targets;
  }

  async #inBatches<T>(items: T[], write: (batch: T[], session: ClientSession) => Promise<void>): Promise<void> {
    for (let start = 0; start < items.length; start += BATCH_SIZE)
      await inTransaction(this.#db, (session) => write(items.slice(start, start + BATCH_SIZE), session));
  }
}
