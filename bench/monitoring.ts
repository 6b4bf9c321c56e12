// Measures how one worker gets through 1,000 sites that are all due, beside the last release, and then through 10,000.
// A number after the command takes the place of 1,000.
import * as z from "zod";
import { TODAY, type Backlog } from "./checking/backlog.ts";
import { releasedBacklog } from "./checking/released-backlog.ts";
import { workThrough, type Round } from "./checking/work-through.ts";
import { verdict } from "./support/figures.ts";
import { RELEASED } from "./support/released.ts";
import { withShops } from "./support/shops.ts";

const FEW = z.coerce.number().int().positive().default(1000).parse(process.argv[2]);
const MANY = 10 * FEW;
const DELAY_MS = 50;
const LEAST_GAIN = 2;
const MOST_TIMES = 11;
const ROUNDS: Round[] = ["daily", "hourly"];

const released = await releasedBacklog();
await withShops(MANY + 1, DELAY_MS, async (labSettings, lab) => {
  const time = (name: string, backlog: Backlog, count: number, rounds: Round[]): Promise<number[]> =>
    workThrough({ name, backlog, count, rounds, lab, labSettings });
  const before = await time(RELEASED, released, FEW, ROUNDS);
  const few = await time("today", TODAY, FEW, ROUNDS);
  for (const [at, round] of ROUNDS.entries()) {
    const gain = (before[at] ?? NaN) / (few[at] ?? NaN);
    verdict(
      `Rate of ${round} checks, against ${RELEASED}`,
      `${gain.toFixed(2)} times, of at least ${LEAST_GAIN}`,
      gain >= LEAST_GAIN,
    );
  }
  const [many = NaN] = await time("today", TODAY, MANY, ["daily"]);
  const ratio = many / (few[0] ?? NaN);
  verdict(
    "Ten times the sites take",
    `${ratio.toFixed(1)} times as long, of at most ${MOST_TIMES}`,
    ratio <= MOST_TIMES,
  );
});
