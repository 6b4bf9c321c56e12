/**
 * A signal that aborts after `ms`, or with a scan's own. Unlike `AbortSignal.any` over `AbortSignal.timeout`, it leaves no
 * timer, error or weak reference behind once the scan is over.
 */
export function abortAfter(ms: number, scan: AbortSignal): AbortSignal {
  if (scan.aborted) return scan;
  const controller = new AbortController();
  const follow = (): void => {
    clearTimeout(timer);
    controller.abort(scan.reason);
  };
  const timer = setTimeout(() => {
    scan.removeEventListener("abort", follow);
    controller.abort(new DOMException("The time allowed has passed", "TimeoutError"));
  }, ms).unref();
  scan.addEventListener("abort", follow, { once: true });
  return controller.signal;
}
