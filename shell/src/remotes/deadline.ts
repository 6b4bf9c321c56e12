export const LOAD_DEADLINE_MS = 8000;

/** Loading a script has no deadline of its own, so a server that accepts and never answers would hang the screen. */
export async function withDeadline<T>(work: Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`Not loaded within ${LOAD_DEADLINE_MS} ms`)), LOAD_DEADLINE_MS);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
