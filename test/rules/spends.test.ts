import { expect, it } from "vitest";
import { gameAbilities } from "../../src/rules/abilities/game-abilities.ts";
import { offersIn } from "../../src/rules/abilities/offers.ts";
import { withOffer } from "../../src/rules/abilities/taking.ts";
import { rollUnder } from "../../src/rules/tests/mechanics/roll-under.ts";
import { payer, testAt } from "./creatures.ts";

const offersAt = (when) => (user, test) =>
  offersIn({ ...user, abilities: gameAbilities(user.creature.ruleset) }, { when, test });
const [offersBefore, offersAfter] = [offersAt("beforeTest"), offersAt("afterTest")];
const offered = (test, state) => offersAfter(payer(state), test).map(({ id }) => id);
const taking = (test, key) =>
  withOffer(
    test,
    offersAfter(payer(), test).find((offer) => offer.id === key),
  );

it.each([
  ["a near miss", testAt(10, [15]), ["reroll", "exertion"]],
  ["a miss by more than 5", testAt(10, [16]), ["reroll"]],
  ["a 1", testAt(10, [1]), ["reroll"]],
  ["a pass", testAt(10, [7]), ["luckySuccess"]],
  ["a 20, whose Successes follow the TN", testAt(10, [20]), ["luckySuccess", "exertion"]],
  ["a pass that falls short", testAt(12, [7], { required: 10 }), ["reroll", "luckySuccess"]],
  ["a miss that would still fall short", testAt(6, [8], { required: 10 }), ["reroll"]],
  ["a miss that already has a bonus of 5", testAt(10, [17], { values: [5] }), ["reroll"]],
  ["a miss with Fighting Style", testAt(10, [12], { skill: "fightingStyle" }), ["reroll"]],
  ["a miss with Intellect", testAt(10, [12], { attribute: "intellect" }), ["reroll"]],
  ["an automatic failure", testAt(10, [], { values: ["fail"] }), []],
])("offers on %s", (_, test, keys) => {
  expect(offered(test)).toEqual(keys);
});

it("rerolls once, and never after a top-up", () => {
  const rerolled = taking(testAt(10, [15]), "reroll");
  expect(offered({ ...rerolled, dice: [14] })).toEqual([]);
  expect(offered({ ...rerolled, dice: [4] })).toEqual(["luckySuccess"]);
  expect(offered(taking(testAt(12, [4], { required: 10 }), "luckySuccess"))).toEqual(["luckySuccess"]);
});

it("adds 2 Successes a point", () => {
  const twice = taking(taking(testAt(12, [6], { required: 10 }), "luckySuccess"), "luckySuccess");
  expect(rollUnder.outcome(twice)).toMatchObject({ successes: 10, passed: true });
});

it("keeps Luck and Stamina apart", () => {
  expect(offered(taking(testAt(10, [15]), "exertion"))).toEqual([]);
  expect(offered(taking(testAt(10, [20]), "luckySuccess"))).toEqual(["luckySuccess"]);
  const { dice: _, ...setup } = testAt(10, []);
  const before = withOffer(testAt(10, [19]), offersBefore(payer(), setup)[0]);
  expect(offered(before)).toEqual([]);
});

it("picks again between two dice after a spend", () => {
  const boon = testAt(10, [4, 13], { values: ["boon"] });
  expect(rollUnder.outcome(boon).successes).toBe(4);
  expect(rollUnder.outcome(taking(boon, "exertion"))).toMatchObject({ kept: [1], successes: 13 });
});

it("offers only what can be paid, burning Luck once the points are gone", () => {
  const miss = testAt(10, [15]);
  expect(offersAfter(payer({ pools: { luck: 0, stamina: -5 } }), miss)).toMatchObject([
    { id: "reroll", payments: [{ burns: "luck" }] },
  ]);
  expect(offered(miss, { scores: { luck: 1 } })).toEqual(["exertion"]);
});
