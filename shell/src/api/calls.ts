// The shell seldom needs the API, so its client and schemas are fetched only then, and are no part of a first page.
import { callApi, type Reply } from "@watchpost/contracts/api/client";
import { getComposition } from "@watchpost/contracts/api/operations/composition";
import { getViewer } from "@watchpost/contracts/api/operations/session";

export function fetchComposition(): Promise<Reply<typeof getComposition>> {
  return callApi(getComposition);
}

export function fetchViewer(): Promise<Reply<typeof getViewer>> {
  return callApi(getViewer);
}
