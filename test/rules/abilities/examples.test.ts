import { expect, it } from "vitest";
import { rechargesDue, refreshedBy, usesOf } from "../../../src/rules/abilities/costs.ts";
import { offerFor, offersIn } from "../../../src/rules/abilities/offers.ts";
import { isHelpful } from "../../../src/rules/abilities/results.ts";
import { take } from "../../../src/rules/abilities/taking.ts";
import { alteredRealms } from "../../../src/rules/games/altered-realms.ts";
import { realmspire } from "../../../src/rules/games/realmspire.ts";
import { threeRanks } from "../../../src/rules/games/three-ranks.ts";
import { chanceToPass } from "../../../src/rules/tests/test.ts";
import { creature, testAt } from "../creatures.ts";
import { setupOf } from "../games/creatures.ts";
import { dice, idsIn, userOf } from "./users.ts";

const used = { when: "used" };
const hit = (more = {}) => ({ when: "onHit", tags: ["strike", "melee"], ...more });
const resultsOf = (user, situation, choices) => take(user, situation, choices).offers.flatMap(({ results }) => results);
const paid = (pool, cost) => ({ pool, cost, burns: null });

it("adds fire to a sword's own hits, and Burning to its Critical Wins", () => {
  const user = userOf(["flamingSword"]);
  const fire = { kind: "extraDamage", amount: dice("1d6"), type: "fire" };
  expect(resultsOf(user, hit({ items: ["flamingSword"] }))).toEqual([fire]);
  expect(resultsOf(user, hit({ items: ["dagger"] }))).toEqual([]);
  expect(resultsOf(user, hit({ items: ["flamingSword"], tags: ["criticalWin"] }))).toEqual([
    fire,
    { kind: "condition", to: "target", condition: "burning", lasts: {} },
  ]);
});

it("wards an ally for 3 rounds, and makes the caster concentrate", () => {
  const { payments, results, held } = offerFor(userOf(["ward"]), "ward.a0", used);
  expect(payments).toEqual([paid("mana", 4)]);
  expect(results).toEqual([
    {
      kind: "effect",
      to: "target",
      change: { key: "system.adjust.armor", type: "add", value: "2" },
      lasts: { rounds: 3, whileGiverIs: "concentrating" },
    },
  ]);
  expect(isHelpful(held.ability)).toBe(true);
});

it("slows those who fail against a poisoned blade", () => {
  const [{ results, held }] = take(userOf(["poisonedBlade"]), hit({ items: ["poisonedBlade"] })).offers;
  expect(held.ability.resist).toMatchObject({ skill: "endurance", half: false });
  expect(results).toMatchObject([{ condition: "slowed", lasts: { rounds: 2 } }]);
  expect(isHelpful(held.ability)).toBe(false);
});

it("heals a troll only while it is hurt and alive", () => {
  const turn = (state) => resultsOf(userOf(["troll"], state), { when: "turnStart" });
  expect(turn({ pools: { health: 9 } })).toEqual([{ kind: "heal", to: "self", amount: dice("", 5), free: false }]);
  expect(turn({})).toEqual([]);
  expect(turn({ pools: { health: 0 }, statuses: ["dead"] })).toEqual([]);
});

it("has a breath for half on a Dodge, which then waits for its recharge", () => {
  const fresh = userOf(["troll"]);
  const { held, results } = offerFor(fresh, "troll.a1", used);
  expect(held.ability.resist).toMatchObject({ skill: "dodge", half: true });
  expect(results).toMatchObject([{ amount: dice("3d6"), type: "poison" }]);
  expect(rechargesDue(fresh.abilities)).toEqual([]);
  const spent = userOf(["troll"], { usesSpent: 1 });
  expect(offerFor(spent, "troll.a1", used)).toBe("noUses");
  expect(rechargesDue(spent.abilities)).toMatchObject([{ held: { key: "troll.a1" }, on: 5 }]);
});

it("gives one drinker 4 Strength for 600 seconds", () => {
  const { held, results } = offerFor(userOf(["potion"]), "potion.a0", used);
  expect(held.ability).toMatchObject({ targets: "one", usesUpItem: true });
  expect(results).toMatchObject([
    { change: { key: "system.attributes.strength.score", value: "4" }, lasts: { seconds: 600 } },
  ]);
});

it("drains Stamina while there is any to drain", () => {
  const touch = (stamina) => resultsOf(userOf(["wraith"]), hit({ other: creature({ pools: { stamina } }) }));
  expect(touch(0)).toMatchObject([{ kind: "pool", to: "target", way: "lose", pool: "stamina", amount: dice("", 2) }]);
  expect(touch(-5)).toEqual([]);
});

it("rerolls a failed Stealth test with a charge of a ring", () => {
  const after = (die, skill, usesSpent) =>
    idsIn(userOf(["ring"], { usesSpent }), { when: "afterTest", test: testAt(10, [die], { skill }) });
  expect(after(19, "stealth", 2)).toEqual(["reroll", "ring.a0"]);
  expect(after(19, "stealth", 3)).toEqual(["reroll"]);
  expect(after(19, "dodge", 0)).toEqual(["reroll"]);
  expect(after(5, "stealth", 0)).toEqual(["luckySuccess"]);
});

it.each([
  ["round", ["shield.a0"]],
  ["combat", ["shield.a0", "troll.a1"]],
  ["rest.short", ["shield.a0", "troll.a1"]],
  ["rest.long", ["ring.a0", "shield.a0", "troll.a1"]],
  ["gameSession", []],
])("brings uses back at %s", (event, keys) => {
  const user = userOf(["ring", "shield", "troll"], { usesSpent: 1 });
  expect(refreshedBy(realmspire, user.abilities, event).map(({ key }) => key)).toEqual(keys);
});

it("counts the uses that are left", () => {
  const { creature: self, abilities } = userOf([{ uses: { max: "END - 1" } }], { usesSpent: 1 });
  expect(usesOf(self, abilities.at(-1))).toEqual({ left: 3, max: 4 });
});

it.each([
  [{}, 0],
  [{ statuses: ["prone"] }, 1],
  [{ pools: { health: 12 } }, 1],
  [{ pools: { health: 12 }, statuses: ["prone"] }, 1],
])("adds a die against a target that is %j: %i", (state, count) => {
  expect(resultsOf(userOf(["finisher"]), hit({ other: creature(state) }))).toHaveLength(count);
});

it("counts rage in the odds", () => {
  const odds = (statuses, more) => {
    const start = {
      when: "beforeTest",
      test: setupOf(realmspire, {}, "strength", { skill: "fightingStyle" }),
      ...more,
    };
    return chanceToPass(realmspire.mechanic, take(userOf(["fury"], { statuses }), start).situation.test);
  };
  expect(odds([], { tags: ["strike"] })).toBe(0.5);
  expect(odds(["enraged"], { tags: ["strike"] })).toBe(0.75);
  expect(odds(["enraged"], { defence: "parry" })).toBe(0.4);
});

it("takes a die off a hit for Stamina, when asked and once a round", () => {
  const struck = { when: "whenHit" };
  expect(take(userOf(["shield"]), struck).offers).toEqual([]);
  expect(offersIn(userOf(["shield"]), struck)).toMatchObject([
    { payments: [paid("stamina", 1)], results: [{ of: "all", how: "amount", amount: dice("1d6") }] },
  ]);
  expect(offersIn(userOf(["shield"], { usesSpent: 1 }), struck)).toEqual([]);
});

it("ends a condition, which is of use only to one who has it", () => {
  const cleanse = (statuses) =>
    offerFor(userOf(["cleanse"]), "cleanse.a0", { ...used, other: creature({ statuses }) }).useful;
  expect([cleanse(["paralyzed"]), cleanse(["prone"])]).toEqual([true, false]);
});

it("deals a die for each 2 Mana", () => {
  const cast = (points, mana = 25) => offerFor(userOf(["bolt"], { pools: { mana } }), "bolt.a0", used, points);
  expect([undefined, 4, 5, 6].map((points) => cast(points).results[0].amount.dice)).toEqual([
    "1d6",
    "2d6",
    "2d6",
    "3d6",
  ]);
  expect(cast(6).payments).toEqual([paid("mana", 6)]);
  expect([cast(1), cast(8), cast(2.5), cast(6, 5)]).toEqual(["badPoints", "badPoints", "badPoints", "cannotPay"]);
});

it("adds cold for the arrows that are shot", () => {
  const shot = (items) => resultsOf(userOf(["frostArrows"]), hit({ tags: ["strike", "ranged"], items }));
  expect(shot(["bow", "frostArrows"])).toEqual([{ kind: "extraDamage", amount: dice("1d4"), type: "cold" }]);
  expect(shot(["bow", "plainArrows"])).toEqual([]);
});

it("asks two pools for a maneuver", () => {
  const maneuver = (pools) =>
    offerFor(
      userOf(["maneuver"], { ruleset: alteredRealms, scores: { strength: 14, dexterity: 14 }, pools }),
      "maneuver.a0",
      hit(),
    );
  expect(maneuver({}).payments).toEqual([paid("might", 1), paid("focus", 1)]);
  expect(maneuver({ focus: 0 })).toBe("cannotPay");
});

it("gives Aptitude only when the table agrees", () => {
  const user = userOf(["nightEyes"], { ruleset: threeRanks });
  const start = { when: "beforeTest", test: setupOf(threeRanks, { level: 5 }, "perception", { dc: 13 }) };
  const odds = (choices) => chanceToPass(threeRanks.mechanic, take(user, start, choices).situation.test);
  // 13 to 20 of all faces, and then of the faces from 5 up.
  expect([odds({}), odds({ "nightEyes.a0": true })]).toEqual([8 / 20, 8 / 16]);
});

it("offers a free Power Strike for a Charge, and only one of the two", () => {
  const user = userOf(["charge"]);
  expect(offersIn(user, hit()).map(({ id, payments }) => [id, payments])).toEqual([
    ["powerStrike", [paid("stamina", 1)]],
    ["powerStrike+charge.a0", []],
  ]);
  const { switches } = take(user, hit(), { "powerStrike+charge.a0": true });
  expect(switches().map(({ state }) => state)).toEqual(["blocked", "on"]);
  expect(idsIn(userOf(["charge"], { pools: { stamina: -5 } }), hit())).toEqual(["powerStrike+charge.a0"]);
  expect(idsIn(user, hit({ tags: ["strike", "ranged"] }))).toEqual([]);
});

it("makes every spell cheaper, and no weaker", () => {
  const user = userOf(["bolt", { outcomes: [{ kind: "discount" }] }]);
  expect(offerFor(user, "bolt.a0", used, 4)).toMatchObject({
    payments: [paid("mana", 3)],
    results: [{ amount: dice("2d6") }],
  });
  expect(offerFor(user, "march", used).payments).toEqual([paid("stamina", 1)]);
});

it.each([
  ["system.adjust.speed", "-2", false],
  ["realmspire.test.all", "bane", false],
  ["realmspire.damageTaken.fire", "2", false],
  ["realmspire.damageTaken.fire", "-2", true],
  ["realmspire.damageTaken.fire", "half", true],
])("knows whether %s at %s is welcome", (key, value, isWelcome) => {
  const { abilities } = userOf([{ targets: "one", outcomes: [{ kind: "effect", key, value }] }]);
  expect(isHelpful(abilities.at(-1).ability)).toBe(isWelcome);
});
