import type { ReleaseReport } from "@watchpost/contracts/api/operations/composition";
import { RELEASE_REPORTS_PATH } from "@watchpost/contracts/page-names";

export type Outcome = ReleaseReport["outcome"];

/** Says how a screen fared. With no release it is one of the shell's own. */
export type Reporter = (outcome: Outcome, release?: { name: string; version: string }) => void;

function post(report: ReleaseReport): Promise<boolean> {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(report) };
  // A request stays open until its reply has been read.
  return fetch(RELEASE_REPORTS_PATH, request)
    .then((reply) => reply.text().then(() => reply.ok))
    .catch(() => false);
}

/** Sends each fact once a page. It holds no error text or address, which could be about the visitor. */
export function reporter(shellVersion: string | undefined): Reporter {
  const sent = new Set<string>();
  const send = (body: ReleaseReport): void => {
    const key = Object.values(body).join(" ");
    if (!sent.has(key)) void post(body).then((isTaken) => isTaken || sent.delete(key));
    sent.add(key);
  };
  return (outcome, release) => {
    if (release) send({ name: release.name, version: release.version, outcome });
    // A bad shell may show only as remotes that fail, so it answers for every screen on its pages.
    if (shellVersion) send({ name: "shell", version: shellVersion, outcome });
  };
}
