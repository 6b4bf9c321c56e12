/** Does `work` at intervals, and gives the function that stops that. */
export function repeatEvery(ms: number, work: () => Promise<unknown>, report: (error: unknown) => void): () => void {
  let isStopped = false;
  // The database closes under a turn that a stop overtook, which is no fault.
  const turn = (): void => void work().catch((error: unknown) => isStopped || report(error));
  const timer = setInterval(turn, ms).unref();
  return () => {
    isStopped = true;
    clearInterval(timer);
  };
}
