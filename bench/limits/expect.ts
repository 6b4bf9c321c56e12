import assert from "node:assert/strict";
import type { CheckResult, Report } from "@watchpost/contracts/report";
import type { Lab } from "@watchpost/lab/lab";
import type { Answer } from "./visitor.ts";

export function refusal({ status, body }: Answer, wanted: number, naming: RegExp): string {
  assert.equal(status, wanted, `Status ${status}: ${String(body.detail)}`);
  assert.match(String(body.detail), naming);
  return `${status} ${String(body.detail)}`;
}

export function whole({ gaps, grade }: Report): string {
  assert.deepEqual(gaps, []);
  assert.ok(grade, "There is no grade");
  return `A whole report, grade ${grade}`;
}

/** A report that names the limit, and still has what could be checked. */
export function partial({ gaps, checks }: Report, naming: RegExp): string {
  const gap = gaps.find((one) => naming.test(one));
  assert.ok(gap, `The gaps are ${JSON.stringify(gaps)}`);
  const checked = checks.filter(({ status }) => status !== "not-checked").length;
  assert.ok(checked > 0, "Nothing was checked");
  return `${checked} rows. ${gap}`;
}

export function findRow({ checks }: Report, id: string): CheckResult {
  return checks.find((row) => row.id === id) ?? assert.fail(`There is no row ${id}`);
}

export function requestsTo({ requests }: Lab, host: string, path?: string): number {
  return requests.filter(({ url }) => url.hostname === host && (!path || url.pathname === path)).length;
}

export async function codeSentTo({ postOffice, people }: Lab, target: string): Promise<string> {
  const { text } = await (target.includes("@") ? postOffice.inbox : people.texts).take(target);
  return /\b\d{6}\b/.exec(text)?.[0] ?? assert.fail("No code was sent");
}

export function numbered(count: number, piece: (at: number) => string): string {
  return Array.from({ length: count }, (_, at) => piece(at)).join("");
}
