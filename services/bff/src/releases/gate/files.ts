import type { Release } from "@watchpost/contracts/release";
import type { Conflict } from "@watchpost/contracts/releasing";
import { formatNumber } from "@watchpost/format/numbers";
import type { EncodedFile } from "../../http/encoding.ts";
import type { ReleaseSettings } from "../../platform/settings/release-settings.ts";
import { toReleaseId } from "../release-store.ts";

export function lostFiles(release: Release, which: string): Conflict {
  return {
    rule: "file",
    problem: `${toReleaseId(release)} cannot be served: ${which}.`,
    remedy: "Publish the same build again, which restores its files.",
  };
}

/** Whether every file is there and sound, and the heaviest screen is within its budget as a browser gets it. */
export async function fileConflicts(
  release: Release,
  read: (integrity: string, at: number) => Promise<EncodedFile | undefined>,
  { budget }: ReleaseSettings,
): Promise<Conflict[]> {
  const sent = new Map<string, number>();
  for (const [at, { path, integrity }] of release.files.entries()) {
    const file = await read(integrity, at);
    if (!file) return [lostFiles(release, `its stored ${path} is gone or does not match its hash`)];
    sent.set(path, file.br.length);
  }

  const always = [release.entry, ...(release.role === "shell" ? release.styles : [])];
  const [heaviest] = [{ path: "every page", preload: [] }, ...release.screens]
    .map(({ path, preload }) => ({
      path,
      bytes: [...new Set([...always, ...preload])].reduce((sum, file) => sum + (sent.get(file) ?? 0), 0),
    }))
    .toSorted((a, b) => b.bytes - a.bytes);
  if (!heaviest || heaviest.bytes <= budget[release.role]) return [];
  return [
    {
      rule: "size",
      problem: `${toReleaseId(release)} sends ${formatNumber(heaviest.bytes)} bytes with brotli for ${heaviest.path}, and the budget is ${formatNumber(budget[release.role])}.`,
      remedy: `Load what is not needed at once with import(), or ask the operator to raise ${release.role === "shell" ? "LIMIT_SHELL_BYTES" : "LIMIT_SCREEN_BYTES"}.`,
    },
  ];
}
