import { expect, test } from "vitest";
import { judgeContest } from "../../../src/rules/tests/contest.ts";
import { uesrpg } from "../../../src/rules/games/uesrpg.ts";
import { percentile } from "../../../src/rules/tests/mechanics/percentile.ts";
import { chanceToPass } from "../../../src/rules/tests/test.ts";
import { setupOf, upTo } from "./creatures.ts";

const fortune = { lucky: [7, 64], unlucky: [22, 85] };
const at = (target, die, state = {}) => ({
  ...setupOf(uesrpg, state, "strength", { values: [target - 40] }),
  dice: [die],
});

/** Runs of faces, from 1 to 100: `[last face, degrees]`, where degrees of failure are negative. */
const TABLE = [
  [
    -5,
    [
      [4, -1],
      [14, -2],
      [24, -3],
      [34, -4],
      [44, -5],
      [54, -6],
      [64, -7],
      [74, -8],
      [84, -9],
      [94, -10],
      [100, -11],
    ],
  ],
  [
    9,
    [
      [9, 1],
      [18, -1],
      [28, -2],
      [38, -3],
      [48, -4],
      [58, -5],
      [68, -6],
      [78, -7],
      [88, -8],
      [98, -9],
      [100, -10],
    ],
  ],
  [
    45,
    [
      [19, 1],
      [29, 2],
      [39, 3],
      [45, 4],
      [54, -1],
      [64, -2],
      [74, -3],
      [84, -4],
      [94, -5],
      [100, -6],
    ],
  ],
  [
    70,
    [
      [19, 1],
      [29, 2],
      [39, 3],
      [49, 4],
      [59, 5],
      [69, 6],
      [70, 7],
      [79, -1],
      [89, -2],
      [99, -3],
      [100, -4],
    ],
  ],
  [
    109,
    [
      [19, 1],
      [29, 2],
      [39, 3],
      [49, 4],
      [59, 5],
      [69, 6],
      [79, 7],
      [89, 8],
      [99, 9],
      [100, 10],
    ],
  ],
  [
    125,
    [
      [19, 3],
      [29, 4],
      [39, 5],
      [49, 6],
      [59, 7],
      [69, 8],
      [79, 9],
      [89, 10],
      [99, 11],
      [100, 12],
    ],
  ],
];

test.each(TABLE)("every face against TN %i", (target, runs) => {
  const degrees = upTo(100).map((die) => {
    const { passed, successes, failures, critical } = percentile.outcome(at(target, die));
    expect(critical).toBeNull();
    return passed ? successes : 0 - failures;
  });
  expect(degrees).toEqual(upTo(100).map((die) => runs.find(([last]) => die <= last)[1]));
});

test("lucky and unlucky numbers are critical whatever the TN", () => {
  expect(percentile.outcome(at(10, 64, { fortune }))).toMatchObject({
    passed: true,
    critical: "success",
    successes: 6,
  });
  expect(percentile.outcome(at(120, 22, { fortune }))).toMatchObject({
    passed: false,
    critical: "failure",
    failures: 1,
  });
  expect(percentile.outcome(at(40, 85, { fortune }))).toMatchObject({ critical: "failure", failures: 5 });
});

test.each([
  [0, 0.02],
  [21, 0.22],
  [22, 0.22],
  [63, 0.63],
  [64, 0.63],
  [150, 0.98],
])("the odds at TN %i count them", (target, chance) => {
  expect(chanceToPass(percentile, at(target, 1, { fortune }))).toBe(chance);
});

test("modifiers add up, and an untrained skill is at -20", () => {
  const setup = setupOf(uesrpg, { statuses: ["wounded"], pools: { stamina: -2 } }, "agility", {
    skill: "evade",
    values: [10, 30],
  });
  expect(percentile.targetNumber(setup)).toBe(20);
});

test.each([
  ["a critical beats more degrees", 7, 49, "starter"],
  ["two criticals compare degrees", 7, 64, "opponent"],
  ["a lone success wins", 51, 3, "opponent"],
  ["more degrees win", 41, 39, "starter"],
  ["a tie decides nothing", 31, 39, null],
  ["two failures decide nothing", 51, 99, null],
])("opposed: %s", (_, first, second, winner) => {
  expect(judgeContest(percentile, at(50, first, { fortune }), at(50, second, { fortune }), "starter").winner).toBe(
    winner,
  );
});
