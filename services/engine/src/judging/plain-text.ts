/** Control codes, which steer terminals; marks that reorder or hide text; and halves of characters. */
const UNSAFE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** Makes text from outside safe to show on one line, and no longer than `most`. */
export function plainText(text: string, most = 2000): string {
  const short = text.length > most ? `${text.slice(0, most - 1)}…` : text;
  return short.replace(/[\t\n\r]/g, " ").replace(UNSAFE, "\uFFFD");
}
