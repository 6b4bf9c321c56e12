/** A whole number with its commas, as in 50,000. A page's first use of `Intl` would stall it while a locale loads. */
export function grouped(whole: number): string {
  return String(whole).replace(/\B(?=(?:\d{3})+$)/g, ",");
}
