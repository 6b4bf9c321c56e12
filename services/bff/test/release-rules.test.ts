import * as fc from "fast-check";
import { matchPath } from "react-router-dom";
import { isChosen } from "../src/releases/canary/share.ts";
import { isFailing } from "../src/releases/canary/verdict.ts";
import { overlap, routeConflicts } from "../src/releases/gate/routes.ts";
import { matchesRoute } from "../src/site/find-screen.ts";

const tally = (failures, visitors) => ({ visitors, loadFailures: failures, renderFailures: 0 });
const RULE = { leastVisitors: 20, margin: 0.05 };

test.each([
  ["fails for everyone", [20, 20], [0, 200], true],
  ["fails for everyone, but too few have had it", [19, 19], [0, 200], false],
  ["fails for everyone, and nobody has had the stable release", [20, 20], [0, 0], true],
  ["fails for 4 of its first 20", [4, 20], [0, 200], true],
  ["fails for 3 of its first 20", [3, 20], [0, 200], false],
  ["fails for 8% of many", [80, 1000], [0, 9000], true],
  ["fails for 4% of many", [40, 1000], [0, 9000], false],
  ["fails as often as the stable release, in an outage", [50, 100], [450, 900], false],
  ["fails for everyone, while the stable release is said to as well", [20, 20], [50, 50], true],
])("a canary that %s: %j against %j is withdrawn: %s", (_name, canary, stable, expected) => {
  expect(isFailing(tally(...canary), tally(...stable), RULE)).toBe(expected);
});

test("a share is about its size, and a larger one keeps everyone who was in", () => {
  const visitors = Array.from({ length: 5000 }, (_, at) => `visitor-${at}`);
  const chosen = (version, percent) => visitors.filter((one) => isChosen(one, { name: "mfe-shop", version }, percent));
  expect(chosen("2", 10).length / visitors.length).toBeCloseTo(0.1, 1);
  expect(new Set(chosen("2", 10)).isSubsetOf(new Set(chosen("2", 30)))).toBe(true);
  expect(chosen("3", 10)).not.toEqual(chosen("2", 10));
});

describe("routes", () => {
  const route = fc
    .tuple(fc.array(fc.constantFrom("a", "A", "b", ":id"), { maxLength: 3 }), fc.boolean())
    .map(([segments, hasRest]) => `/${[...segments, ...(hasRest ? ["*"] : [])].join("/")}`);
  const longer = (paths) => paths.flatMap((path) => [`${path}/a`, `${path}/b`]);
  const addresses = ["/", ...longer([""]), ...longer(longer([""])), ...longer(longer(longer([""])))];

  test("overlap exactly when the router matches some address to both", async () => {
    const agrees = fc.asyncProperty(route, route, async (one, other) => {
      expect(overlap(one, other)).toBe(
        addresses.some((address) => matchPath(one, address) && matchPath(other, address)),
      );
    });
    await fc.assert(agrees, { seed: 1, numRuns: 500 });
  });

  test("match the same addresses on the server as in the router", async () => {
    const odd = ["/A/", "/a/b/", "/a//b", "/ab", "/a/+44 7700", "/a/@café", "/a/100%", "/a/x?y#z", "/a/:id"];
    const agrees = fc.asyncProperty(route, async (one) => {
      const all = [...addresses, ...odd];
      expect(all.filter((path) => matchesRoute(one, path))).toEqual(all.filter((path) => matchPath(one, path)));
    });
    await fc.assert(agrees, { seed: 1, numRuns: 100 });
  });
});

test.each([
  [["/shop/sale"], /\/shop\/:id belongs to mfe-shop@1/],
  [["/:any"], /is the server's/],
  [["/API/help"], /\/api\/\* is the server's/],
  [["/help/:a", "/Help/:b"], /twice/],
  [["/shop?/:id"], /not a route/],
  [["//elsewhere.example"], /not a route/],
  [["/%73hop/1"], /not a route/],
])("the routes %j are refused", (paths, problem) => {
  const release = (name, routes) => ({ name, version: "1", screens: routes.map((path) => ({ path })) });
  expect(routeConflicts(release("mfe-help", paths), [release("mfe-shop", ["/shop/:id"])])).toMatchObject([
    { problem: expect.stringMatching(problem) },
  ]);
});
