import { isMainThread } from "node:worker_threads";

/** Never ends in the main thread, so only another thread can give its answer. */
export function onlyInThread(answer) {
  if (isMainThread) forEver();
  if (answer instanceof Error) throw answer;
  return answer;
}

export function forEver() {
  for (;;);
}
