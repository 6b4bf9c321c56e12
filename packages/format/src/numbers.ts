export function formatNumber(value: number): string {
  // A browser's first use of a locale loads its data, which holds a slow phone up for a tenth of a second.
  return Number.isInteger(value) && Math.abs(value) < 1000 ? String(value) : value.toLocaleString("en-GB");
}

export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

/** As a shop writes it: 43p, £4.20, £42. */
export function formatMoney(pence: number): string {
  if (pence > 0 && pence < 100) return `${pence}p`;
  // Adding zero turns -0, which would keep its sign, into 0.
  const pounds = pence / 100 + 0;
  return pounds.toLocaleString("en-GB", { style: "currency", currency: "GBP", trailingZeroDisplay: "stripIfInteger" });
}
