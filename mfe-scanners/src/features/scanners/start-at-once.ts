/**
 * The navigation state that says a visitor has already pressed the button. A link cannot carry it, so opening an
 * address only ever fills in the box.
 */
export const START_AT_ONCE = "start-at-once";
