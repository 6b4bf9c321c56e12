import type { ReactElement } from "react";

// `Intl` would write the same, but its first use stalls a page while the locale loads.
const MONTHS = "January February March April May June July August September October November December".split(" ");

function dayOf(date: Date): string {
  return `${date.getDate()} ${MONTHS[date.getMonth()]} ${date.getFullYear()}`;
}

/** A time, in the reader's own zone. */
export function Moment({ at }: { at: string }): ReactElement {
  const date = new Date(at);
  return <time dateTime={at}>{`${dayOf(date)} at ${date.toTimeString().slice(0, 5)}`}</time>;
}

export function Day({ at }: { at: string }): ReactElement {
  return <time dateTime={at}>{dayOf(new Date(at))}</time>;
}
