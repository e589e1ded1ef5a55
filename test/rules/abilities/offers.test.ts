import { describe, expect, it } from "vitest";
import { amountOf } from "../../../src/rules/text/amount.ts";
import { CHAIN_LIMIT, offerFor, offersIn } from "../../../src/rules/abilities/offers.ts";
import { take, withOffer } from "../../../src/rules/abilities/taking.ts";
import { alteredRealms } from "../../../src/rules/games/altered-realms.ts";
import { realmspire } from "../../../src/rules/games/realmspire.ts";
import { uesrpg } from "../../../src/rules/games/uesrpg.ts";
import { overlay } from "../../../src/rules/house-rules/overlay.ts";
import { creature, testAt } from "../creatures.ts";
import { setupOf } from "../games/creatures.ts";
import { dice, idsIn, userOf } from "./users.ts";

const after = (test, more = {}) => ({ when: "afterTest", test, ...more });
const before = (more = {}) => ({ when: "beforeTest", test: setupOf(realmspire, {}, "strength"), ...more });
const buy = (user, id, test) => withOffer(test, offerFor(user, id, after(test)));
const bonus = (value, more = {}) => ({ when: "beforeTest", outcomes: [{ kind: "modifier", value }], ...more });
const tn = ({ situation }) => realmspire.mechanic.targetNumber(situation.test);

describe("the games' own abilities", () => {
  it.each([
    [12, {}, ["reroll", "exertion"]],
    [16, {}, ["reroll"]],
    [7, {}, ["luckySuccess"]],
    [7, { required: 8 }, ["reroll", "luckySuccess"]],
    [12, { skill: "fightingStyle" }, ["reroll"]],
    [12, { values: ["fail"] }, []],
  ])("after a %i against 10 with %j are %j", (die, more, ids) => {
    expect(idsIn(userOf(), after(testAt(10, [die], more)))).toEqual(ids);
  });

  it("reroll once, top up again and again, and never reroll after that", () => {
    const user = userOf();
    expect(idsIn(user, after(buy(user, "reroll", testAt(10, [12]))))).toEqual([]);
    const topped = buy(user, "luckySuccess", buy(user, "luckySuccess", testAt(10, [3], { required: 9 })));
    expect(realmspire.mechanic.outcome(topped).successes).toBe(7);
    expect(idsIn(user, after(topped))).toEqual(["luckySuccess"]);
  });

  it("keep the record that older cards have", () => {
    expect(buy(userOf(), "exertion", testAt(10, [12]))).toMatchObject({
      modifiers: [{ id: "spend.exertion", value: 5 }],
      spends: [{ key: "exertion", kind: "modifier", pool: "stamina", cost: 1, burned: false, successes: 0 }],
    });
  });

  it("burn Luck once the pool is empty", () => {
    const offer = offerFor(userOf([], { pools: { luck: 0 } }), "reroll", after(testAt(10, [19])));
    expect(offer.payments).toEqual([{ pool: "luck", cost: 1, burns: "luck" }]);
  });

  it("follow stored house rules", () => {
    const ruleset = overlay(realmspire, {
      "spends/exertion/value": 3,
      "spends/exertion/cost": 2,
      "combat/powerStrike/dice": "2d4 + 1",
      "conditions/burning/turnDamage": "1d8",
      "uses/actionSurge/cost": { min: 2, max: 4 },
    });
    const user = userOf([], { ruleset, statuses: ["burning"], pools: { actions: 0 } });
    expect(offerFor(user, "exertion", before())).toMatchObject({ payments: [{ cost: 2 }], results: [{ value: 3 }] });
    expect(offerFor(user, "powerStrike", { when: "onHit", tags: ["strike", "melee"] }).results[0].amount).toEqual(
      dice("2d4", 1),
    );
    expect(offerFor(user, "actionSurge", { when: "used" }, 4).results[0].amount).toEqual(dice("", 2));
    expect(take(user, { when: "turnStart" }).offers).toMatchObject([
      { results: [{ to: "self", amount: dice("1d8"), type: "fire", ignoreArmor: true }] },
    ]);
  });

  it("stop where a house rule says so", () => {
    const ruleset = overlay(realmspire, { "spends/exertion/on": [], "combat/automation/burning": false });
    const user = userOf([], { ruleset, statuses: ["burning"] });
    expect([...idsIn(user, before()), ...idsIn(user, { when: "turnStart" })]).toEqual([]);
  });

  it("have no use for an Action Surge with nothing spent", () => {
    expect(idsIn(userOf(), { when: "used" }).filter((id) => !id.startsWith("action."))).toEqual([
      "march",
      "wellActually",
    ]);
  });

  it("burn for a critical failure in UESRPG, and reroll only after that", () => {
    const user = userOf([], { ruleset: uesrpg });
    const fortune = { lucky: [], unlucky: [99] };
    const test = { ...setupOf(uesrpg, { fortune }, "strength"), dice: [99] };
    expect(offersIn(user, after(test))).toMatchObject([{ id: "burnCritical", payments: [{ cost: 5, burns: "luck" }] }]);
    expect(idsIn(user, after(buy(user, "burnCritical", test)))).toEqual(["reroll", "burnReroll"]);
  });

  it("give +2 in Altered Realms to a roll that another ability gave Advantage", () => {
    const user = userOf([bonus("boon")], { ruleset: alteredRealms, scores: { strength: 14 } });
    const test = setupOf(alteredRealms, {}, "strength", { skill: "athletics" });
    const { situation } = take(user, { when: "beforeTest", test }, { strain: true });
    expect(situation.test.modifiers.map(({ value }) => value)).toEqual(["boon", 2]);
  });
});

describe("abilities together", () => {
  it("do not stack where the game's modifiers do not", () => {
    const user = userOf([bonus("2"), bonus("3"), bonus("-1")]);
    expect([tn(take(user, before())), tn(take(user, before(), { exertion: true }))]).toEqual([12, 14]);
    expect(tn(take(user, before(), { "x1.a0": false }))).toBe(11);
  });

  it("keep Luck off a roll that a perk bought with Stamina, but not a free reroll", () => {
    const user = userOf(["aimedShot", { when: "afterTest", outcomes: [{ kind: "reroll" }] }], {
      scores: { perception: 14 },
    });
    const test = setupOf(realmspire, {}, "agility", { skill: "fightingStyle" });
    const aimed = take(user, before({ test, tags: ["strike", "ranged"] }), { "aimedShot.a0": true });
    expect(tn(aimed)).toBe(17);
    const missed = after({ ...aimed.situation.test, dice: [19] });
    expect(offerFor(user, "reroll", missed)).toBe("otherPool");
    expect(offersIn(user, missed)).toMatchObject([{ id: "x1.a0", automatic: false }]);
  });

  it("cannot be chosen for more than the pool holds", () => {
    const costly = bonus("2", { prices: [{ pool: "mana", amount: 3 }] });
    const { switches, situation } = take(userOf([costly, costly], { pools: { mana: 5 } }), before(), {
      "x0.a0": true,
      "x1.a0": true,
    });
    expect(switches().map(({ state }) => state)).toEqual(["blocked", "on", "blocked"]);
    expect(situation.owed).toEqual([{ pool: "mana", cost: 3, burns: null }]);
  });

  it("never repeat for free", () => {
    const user = userOf([{ when: "afterTest", repeats: true, outcomes: [{ kind: "successes" }] }]);
    expect(offerFor(user, "x0.a0", after(buy(user, "x0.a0", testAt(10, [3]))))).toBe("taken");
  });

  it("stop setting each other off", () => {
    const thorns = userOf([{ when: "whenHit", outcomes: [{ kind: "damage" }] }]);
    let chain = [];
    let blows = 0;
    for (let offer; blows < 99 && (offer = offersIn(thorns, { when: "whenHit", chain })[0]); blows++)
      ({ chain } = offer);
    expect([blows, CHAIN_LIMIT]).toEqual([3, 3]);
  });
});

describe("an ability with a fault", () => {
  it("loses only the outcome at fault", () => {
    const outcomes = ["2 +", "NOPE", "1 / (PER - 5)", "PER"].map((value) => ({ kind: "modifier", value }));
    expect(tn(take(userOf([{ when: "beforeTest", outcomes }]), before()))).toBe(15);
  });

  it.each([
    [{ outcomes: [{ kind: "heal", amount: "1d" }] }, "broken"],
    [{ test: { skill: "constructor" } }, "broken"],
    [{ prices: [{ pool: "constructor" }] }, "cannotPay"],
    [{ uses: { max: "many" } }, "noUses"],
  ])("%j is not offered", (ability, obstacle) => {
    expect(offerFor(userOf([ability]), "x0.a0", { when: "used" })).toBe(obstacle);
  });
});

it.each([
  ["2d6 + STR", 1, dice("2d6", 5)],
  ["D8-1", 1, dice("1d8", -1)],
  ["(INT / 2)d4 + 1d6 - 1d4", 1, dice("2d4 + 1d6 - 1d4")],
  ["5 - 1d4", 1, dice("0 - 1d4", 5)],
  ["2 * -END + max(1, 3 - 1)", 1, dice("", -8)],
  ["STR / 2 + END / 2", 1, dice("", 5)],
  ["(STR - 9)d6", 1, dice("")],
  ["1d6 + 1", 3, dice("3d6", 3)],
  ["1000d6", 1, dice("99d6")],
])("works out %s, %i times", (text, times, amount) => {
  expect(amountOf(text, creature().lookup, times)).toEqual(amount);
});

it.each(["", "1d6 +", "2 * 1d6", "1d6x", "@abilities.str", "1d0", "(1)+(2d6"])("refuses the amount “%s”", (text) => {
  expect(() => amountOf(text, creature().lookup)).toThrow(/syntax|unknownName/);
});
