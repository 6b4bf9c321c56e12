import { render } from "@testing-library/react";
import { grouped } from "@watchpost/contracts/grouped";
import { money } from "@watchpost/contracts/plan";
import { Day, Moment } from "../src/moment.tsx";

const WHOLES = [0, 100, 105, 420, 999, 1000, 4200, 100_000, 420_000, 99_999_999, 123_456_789_010, -5, -420, -100_001];

test.each(WHOLES)("%d is written as Intl writes it in British English, as a count and as pence", (whole) => {
  const pounds = { style: "currency", currency: "GBP", trailingZeroDisplay: "stripIfInteger" };
  expect([grouped(whole), money(whole)]).toEqual([
    whole.toLocaleString("en-GB"),
    (whole / 100).toLocaleString("en-GB", pounds),
  ]);
});

test.each(Array.from({ length: 12 }, (_, month) => new Date(2027, month, 1 + 2 * month, 2 * month, 5 * month)))(
  "%s is written as Intl writes it in British English",
  (date) => {
    const shown = [Moment, Day].map((Shown) => render(<Shown at={date.toISOString()} />).container.textContent);
    expect(shown).toEqual([
      date.toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" }),
      date.toLocaleString("en-GB", { dateStyle: "long" }),
    ]);
  },
);
