/** Whether a probe ran is a fact of its own, apart from what it found. */
export type Gathered<T> = { state: "found"; value: T } | Absent;
export interface Absent {
  state: "not-checked" | "not-applicable";
  reason: string;
}

export function found<T>(value: T): Gathered<T> {
  return { state: "found", value };
}

export function unavailable(reason: string): Absent {
  return { state: "not-checked", reason };
}

export function irrelevant(reason: string): Absent {
  return { state: "not-applicable", reason };
}

export function valueOf<T>(gathered: Gathered<T>): T | undefined {
  return gathered.state === "found" ? gathered.value : undefined;
}

/** Every piece of evidence of one kind of scan, found or not. */
export type Dossier<E> = { [K in keyof E]: Gathered<E[K]> };
