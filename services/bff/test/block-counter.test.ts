import { BlockCounter } from "../src/platform/block-counter.ts";

const END = new Date(0);

function shareCount(total = 0) {
  const shared = { total, writes: 0 };
  shared.add = async (_key, amount) => {
    shared.writes++;
    return (shared.total += amount);
  };
  return shared;
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test("a small allowance is counted one by one", async () => {
  const shared = shareCount();
  const counter = new BlockCounter(shared.add);
  for (let use = 1; use <= 50; use++) {
    expect(await counter.count("day", END)).toBe(use);
    expect(shared.total).toBe(use);
  }
});

test("busy workers write seldom, are never told less than they have used, and leave the count exact", async () => {
  const shared = shareCount(5000);
  const workers = [new BlockCounter(shared.add), new BlockCounter(shared.add)];
  const told = [];
  for (let use = 0; use < 333; use++) told.push(await workers[use % 2].count("day", END));
  expect(new Set(told).size).toBe(333);
  expect(Math.max(...told)).toBeGreaterThanOrEqual(5333);
  expect(shared.writes).toBeLessThan(30);

  jest.advanceTimersByTime(1000);
  expect(shared.total).toBe(5333);
});

test("a write that fails counts nothing, and the next is tried afresh", async () => {
  const add = jest.fn(shareCount().add).mockRejectedValueOnce(new Error("No primary"));
  const counter = new BlockCounter(add);
  await expect(counter.count("day", END)).rejects.toThrow("No primary");
  expect(await counter.count("day", END)).toBe(1);
});
