import { verdict } from "../support/figures.ts";
import type { World } from "./world.ts";

/** Searches all that was printed for each secret and personal target of the run, and for the links that were mailed. */
export function checkLogs({ log, secrets, lab }: World): void {
  const mailed = lab.postOffice.inbox.all.flatMap(({ text }) => text.match(/(?<=token=)[\w.-]+/g) ?? []);
  const needles = [...secrets, ...mailed];
  const leaks = log.filter((line) => needles.some((needle) => line.includes(needle)));
  const unstructured = log.filter(
    (line) => !line.startsWith('{"level"') && !/ is ready|^Chromium's sandbox is off/.test(line),
  );
  const errors = log.filter((line) => line.includes('"err":')).length;
  verdict("Log lines", `${log.length}, of which ${errors} tell of an error`, errors > 0);
  verdict("Lines that are not JSON", String(unstructured.length), unstructured.length === 0);
  verdict(`Lines with one of ${needles.length} secrets and targets`, String(leaks.length), leaks.length === 0);
  for (const line of [...unstructured, ...leaks].slice(0, 20)) console.log(line.slice(0, 400));
}
