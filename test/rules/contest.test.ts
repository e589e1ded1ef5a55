import { expect, it } from "vitest";
import { defencesAgainst, judgeStrike } from "../../src/rules/combat/combat.ts";
import { judgeContest } from "../../src/rules/tests/contest.ts";
import { realmspire } from "../../src/rules/games/realmspire.ts";

const { mechanic, combat } = realmspire;
const rolled = (die, score = 12) => ({ score, training: 0, modifiers: [], required: 0, spends: [], dice: [die] });

it.each([
  [9, 4, "starter", "starter", "margin"],
  [4, 9, "starter", "opponent", "margin"],
  [2, 13, "starter", "starter", "critical"],
  [1, 2, "opponent", "opponent", "critical"],
  [7, 7, "starter", "opponent", "tie"],
  [7, 7, "opponent", "starter", "tie"],
  [7, 7, "nobody", null, "tie"],
  [20, 12, "starter", "opponent", "tie"],
  [13, 1, "starter", null, "bothFailed"],
])("%i against %i, with %s as aggressor, goes to %s by %s", (first, second, aggressor, winner, how) => {
  expect(judgeContest(mechanic, rolled(first), rolled(second), aggressor)).toEqual({ winner, how });
});

it.each([
  [9, null, false, "hit"],
  [13, null, false, "miss"],
  [9, 8, false, "hit"],
  [9, 9, false, "miss"],
  [13, 14, false, "miss"],
  [9, 9, true, "blocked"],
  [9, 14, true, "hit"],
  [13, 9, true, "miss"],
])("an attack of %i against a defence of %s (a block: %s) is %s", (attack, defence, blocks, result) => {
  expect(judgeStrike(mechanic, rolled(attack), defence && rolled(defence), blocks)).toBe(result);
});

it("suggests a Block only where there is no Parry", () => {
  const offered = (ranged, shield) =>
    defencesAgainst(combat, { ranged, shield }).map(({ key, suggested }) => (suggested ? key : `(${key})`));
  expect(offered(false, true)).toEqual(["dodge", "parry", "(block)"]);
  expect(offered(true, true)).toEqual(["dodge", "block"]);
  expect(offered(true, false)).toEqual(["dodge"]);
});
