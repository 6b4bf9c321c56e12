import { setImmediate } from "node:timers/promises";
import { repeatEvery } from "../src/platform/repeat.ts";
import { until } from "./support/until.ts";

test("a turn that fails is reported, unless it was still under way at the stop", async () => {
  const turns = [];
  const reported = [];
  const work = () => new Promise((_resolve, reject) => void turns.push(reject));
  const stop = repeatEvery(1, work, (error) => reported.push(error.message));
  await until(() => turns.length >= 2);

  turns[0](new Error("The database is down"));
  await setImmediate();
  stop();
  turns[1](new Error("The client was closed"));
  await setImmediate();
  expect(reported).toEqual(["The database is down"]);
});
