import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { rollUnder } from "../../src/rules/tests/mechanics/roll-under.ts";
import { chanceToPass } from "../../src/rules/tests/test.ts";
import { testAt } from "./creatures.ts";

const outcome = (...args) => rollUnder.outcome(testAt(...args));
const chance = (score, rest) => chanceToPass(rollUnder, testAt(score, [], rest));

// Successes on faces 1 to 20, written out from the rules; a dot is a failure.
const TABLE = `
-5: . . . . . . . . . . . . . . . . . . . 1
-4: . . . . . . . . . . . . . . . . . . . 1
-3: . . . . . . . . . . . . . . . . . . . 1
-2: . . . . . . . . . . . . . . . . . . . 1
-1: . . . . . . . . . . . . . . . . . . . 1
 0: . . . . . . . . . . . . . . . . . . . 1
 1: . . . . . . . . . . . . . . . . . . . 1
 2: . 2 . . . . . . . . . . . . . . . . . 2
 3: . 2 3 . . . . . . . . . . . . . . . . 3
 4: . 2 3 4 . . . . . . . . . . . . . . . 4
 5: . 2 3 4 5 . . . . . . . . . . . . . . 5
 6: . 2 3 4 5 6 . . . . . . . . . . . . . 6
 7: . 2 3 4 5 6 7 . . . . . . . . . . . . 7
 8: . 2 3 4 5 6 7 8 . . . . . . . . . . . 8
 9: . 2 3 4 5 6 7 8 9 . . . . . . . . . . 9
10: . 2 3 4 5 6 7 8 9 10 . . . . . . . . . 10
11: . 2 3 4 5 6 7 8 9 10 11 . . . . . . . . 11
12: . 2 3 4 5 6 7 8 9 10 11 12 . . . . . . . 12
13: . 2 3 4 5 6 7 8 9 10 11 12 13 . . . . . . 13
14: . 2 3 4 5 6 7 8 9 10 11 12 13 14 . . . . . 14
15: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 . . . . 15
16: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 . . . 16
17: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 . . 17
18: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 . 18
19: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 19
20: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20
21: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 21
22: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 22
23: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 23
24: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 24
25: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 25
26: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 26
27: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 27
28: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 28
29: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 29
30: . 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 30`
  .trim()
  .split("\n")
  .map((line) => line.split(":"))
  .map(([target, faces]) => [Number(target), faces.trim().split(" ")]);

describe("every face at every TN", () => {
  it.each(TABLE)("TN %i", (target, faces) => {
    expect(faces).toHaveLength(20);
    for (const [index, cell] of faces.entries()) {
      expect(outcome(target, [index + 1])).toMatchObject({
        targetNumber: target,
        passed: cell !== ".",
        successes: cell === "." ? 0 : Number(cell),
        critical: { 0: "failure", 19: "success" }[index] ?? null,
      });
    }
    expect(chance(target)).toBe(Math.min(Math.max(target, 1), 19) / 20);
  });
});

describe("modifiers", () => {
  it("moves the TN by -1 for the rule page's slippery climb", () => {
    expect(outcome(12, [5], { values: [-5, 4] }).targetNumber).toBe(11);
  });

  it("counts only the largest bonus and penalty, and the first of equals", () => {
    const test = testAt(10, [], { values: [2, 5, 5, -2, -4, 0], training: 4 });
    expect(rollUnder.targetNumber(test)).toBe(15);
    expect(rollUnder.counted(test.modifiers).map(({ id }) => id)).toEqual(["given.1", "given.4"]);
  });

  it("gives the TN that the counted modifiers add up to, in any order and with any repeats", () => {
    const property = fc.property(fc.array(fc.integer({ min: -20, max: 20 })), (values) => {
      const test = testAt(10, [], { values });
      const target = rollUnder.targetNumber(test);
      const counted = rollUnder.counted(test.modifiers).map(({ value }) => value);
      expect(counted.reduce((sum, value) => sum + value, 10)).toBe(target);
      expect(counted.filter((value) => value > 0).length).toBeLessThanOrEqual(1);
      expect(counted.filter((value) => value < 0).length).toBeLessThanOrEqual(1);
      for (const value of values)
        expect(counted.some((kept) => kept * value >= value * value) || value === 0).toBe(true);
      expect(rollUnder.targetNumber(testAt(10, [], { values: [...values.toReversed(), ...values] }))).toBe(target);
    });
    fc.assert(property, { seed: 20, numRuns: 500 });
  });
});

describe("Successes required", () => {
  it("needs at least that many, and leaves the TN alone", () => {
    expect(outcome(14, [10], { required: 10 })).toMatchObject({ targetNumber: 14, passed: true });
    expect(outcome(14, [9], { required: 10 })).toMatchObject({ passed: false, hit: true, successes: 9 });
  });

  it("holds even a 20 to them", () => {
    expect(outcome(8, [20], { required: 10 })).toMatchObject({ passed: false, successes: 8, critical: "success" });
  });

  it("shows in the odds", () => {
    expect(chance(14, { required: 10 })).toBe(6 / 20);
    expect(chance(8, { required: 10 })).toBe(0);
  });
});

describe("boon and bane", () => {
  it.each([
    ["boon", [5, 9], 1],
    ["boon", [15, 3], 1],
    ["boon", [10, 20], 1],
    ["boon", [1, 18], 1],
    ["bane", [9, 5], 1],
    ["bane", [3, 15], 1],
    ["bane", [20, 10], 1],
    ["bane", [18, 1], 1],
    ["bane", [2, 20], 0],
  ])("%s on %j at TN 10 keeps die %i", (edge, dice, index) => {
    expect(outcome(10, dice, { values: [edge] }).kept).toEqual([index]);
  });

  it("cancel, however many there are of one", () => {
    const test = testAt(10, [], { values: ["boon", "boon", "bane"] });
    expect(rollUnder.dice(test).count).toBe(1);
    expect(rollUnder.counted(test.modifiers)).toEqual([]);
  });

  it("have exact odds", () => {
    expect(chance(12, { values: ["boon"] })).toBe(336 / 400);
    expect(chance(12, { values: ["bane"] })).toBe(144 / 400);
  });
});

it("throws no die for an automatic failure", () => {
  const test = testAt(18, [], { values: ["fail", "boon", 5] });
  expect(rollUnder.dice(test).count).toBe(0);
  expect(rollUnder.outcome(test)).toMatchObject({ passed: false, successes: 0, critical: null });
  expect(chanceToPass(rollUnder, test)).toBe(0);
});
