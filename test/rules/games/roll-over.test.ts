import { expect, test } from "vitest";
import { judgeContest } from "../../../src/rules/tests/contest.ts";
import { alteredRealms } from "../../../src/rules/games/altered-realms.ts";
import { threeRanks } from "../../../src/rules/games/three-ranks.ts";
import { unboundTales } from "../../../src/rules/games/unbound-tales.ts";
import { rollOver } from "../../../src/rules/tests/mechanics/roll-over.ts";
import { chanceToPass } from "../../../src/rules/tests/test.ts";
import { setupOf, upTo } from "./creatures.ts";

const outcome = (setup, ...dice) => rollOver.outcome({ ...setup, dice });
const d20 = (choices) => setupOf(alteredRealms, { scores: { strength: 16 } }, "strength", choices);
const d10s = (choices) => setupOf(unboundTales, { scores: { body: 2 } }, "body", choices);
const apt = (level, choices = {}) =>
  setupOf(threeRanks, { level, scores: { logic: 2 } }, "logic", { values: ["aptitude"], ...choices });

test.each([
  [0, 1],
  [4, 1],
  [5, 2],
  [10, 7],
  [14, 11],
  [22, 19],
  [23, 20],
  [26, 21],
])("d20 + 3 meets DC %i from a face of %i, with no criticals", (dc, least) => {
  for (const die of upTo(20)) {
    const passed = die >= least;
    expect(outcome(d20({ dc }), die)).toMatchObject({
      targetNumber: dc,
      total: die + 3,
      passed,
      successes: Number(passed),
      critical: null,
    });
  }
  expect(chanceToPass(rollOver, d20({ dc }))).toBe((21 - least) / 20);
});

test.each([
  [4, 100],
  [5, 99],
  [9, 85],
  [12, 64],
  [13, 55],
  [15, 36],
  [18, 15],
  [22, 1],
  [23, 0],
])("2d10 + 2 meets DC %i with %i of 100 throws", (dc, count) => {
  const throws = upTo(10).flatMap((first) => upTo(10).map((second) => outcome(d10s({ dc }), first, second)));
  expect(throws.filter(({ passed }) => passed)).toHaveLength(count);
  expect(throws.filter(({ critical }) => critical)).toEqual([]);
  expect(chanceToPass(rollOver, d10s({ dc }))).toBe(count / 100);
});

test("Advantage keeps the better d20, Disadvantage the worse, and they cancel", () => {
  expect(outcome(d20({ values: ["boon"] }), 4, 17)).toMatchObject({ total: 20, kept: [1] });
  expect(outcome(d20({ values: ["bane"] }), 4, 17)).toMatchObject({ total: 7, kept: [0] });
  expect(rollOver.dice(d20({ values: ["boon", "bane"] })).count).toBe(1);
  expect(["boon", "bane"].map((edge) => chanceToPass(rollOver, d20({ dc: 14, values: [edge] })))).toEqual([0.75, 0.25]);
});

test("favour drops the lowest of three d10, and slight the highest", () => {
  expect(outcome(d10s({ values: ["boon"] }), 9, 2, 5).total).toBe(16);
  expect(outcome(d10s({ values: ["bane"] }), 9, 2, 5).total).toBe(9);
  // Two tens among three dice: 3 * 9 + 1 throws.
  expect(chanceToPass(rollOver, d10s({ dc: 22, values: ["boon"] }))).toBe(0.028);
  expect(chanceToPass(rollOver, d10s({ dc: 22, values: ["bane"] }))).toBe(0.001);
});

test("Aptitude rejects every total under the level, and the odds are of those that stand", () => {
  expect(upTo(20).filter((die) => rollOver.rejects({ ...apt(8), dice: [die] }))).toEqual([1, 2, 3, 4, 5]);
  expect(chanceToPass(rollOver, apt(8, { dc: 17 }))).toBe(6 / 15);
  expect(chanceToPass(rollOver, apt(8, { dc: 17, values: [] }))).toBe(6 / 20);
});

test.each([22, 30])("where no roll can beat level %i, every face gives the level", (level) => {
  for (const die of upTo(20)) {
    expect(rollOver.rejects({ ...apt(level), dice: [die] })).toBe(false);
    expect(outcome(apt(level), die).total).toBe(level);
  }
});

test.each([
  [10, 9, "starter"],
  [9, 10, "opponent"],
  [10, 10, null],
])("opposed, %i against %i", (first, second, winner) => {
  expect(judgeContest(rollOver, { ...d20(), dice: [first] }, { ...d20(), dice: [second] }, "starter").winner).toBe(
    winner,
  );
});
