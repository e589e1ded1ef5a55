import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Creature } from "../../../src/rules/creature/creature.ts";
import { GAMES } from "../../../src/rules/games/index.ts";
import { safeCreature } from "../../../src/rules/house-rules/fallback.ts";
import { houseOf, overlay } from "../../../src/rules/house-rules/overlay.ts";
import { NEWCOMER } from "../../../src/rules/house-rules/sample.ts";
import { placesOf, shippedValue } from "../../../src/rules/house-rules/slots.ts";

const { realmspire, threeRanks, uesrpg, unboundTales, alteredRealms } = GAMES;
const problems = (game, rules) => houseOf(overlay(game, rules)).faults.map(({ problem }) => problem);
const creature = (game, rules, state = {}) => new Creature(overlay(game, rules), { ...NEWCOMER, ...state });

it.each(Object.values(GAMES))("$id: each value that ships would be a valid house rule", (game) => {
  const rules = Object.fromEntries([...placesOf(game).keys()].map((path) => [path, shippedValue(game, path)]));
  const before = JSON.stringify(game);
  expect(houseOf(overlay(game, rules)).faults).toEqual([]);
  expect(JSON.stringify(game)).toBe(before);
});

it("still has every path that a world may have stored, holding the same kind of value", () => {
  const released = JSON.parse(readFileSync(new URL("released-paths.json", import.meta.url), "utf8"));
  const offered = Object.values(GAMES).flatMap((game) => [...placesOf(game).values()]);
  expect(Object.fromEntries(offered.map(({ pattern, slot }) => [pattern, slot.kind]))).toMatchObject(released);
});

it("names a level by its number", () => {
  const { sources } = creature(realmspire, { "fatigue/levels/2/tests": [{ value: -7 }] }, { pools: { stamina: -2 } });
  expect(sources).toEqual([{ id: "fatigue.2", influence: { tests: [{ value: -7 }] } }]);
});

it("takes rules in any order", () => {
  const rules = [
    ["skills/dodge", { removed: true }],
    ["combat/defences/dodge/skill", "tumbling"],
    ["skills/tumbling", { name: "Tumbling", attributes: ["agility"] }],
    ["load/levels/1/above", 3],
    ["load/levels/2/above", 4],
  ];
  for (const order of [rules, rules.toReversed()]) expect(problems(realmspire, Object.fromEntries(order))).toEqual([]);
  expect(overlay(realmspire, Object.fromEntries(rules)).skills.fightingStyle.opposedBy).toEqual(["fightingStyle"]);
});

it("regroups the tree, and a new name leaves formulas working", () => {
  const rules = { "attributes/resolve/group": "power", "groups/finesse/group": "mind", "groups/body/name": "Flesh" };
  const { attributes, pools } = creature(threeRanks, rules, { scores: { strength: 3, resolve: 2, agility: 1 } });
  expect([attributes.body.score, attributes.mind.score, pools.health.max]).toEqual([5, 1, 15]);
});

it.each([
  ["cycle", realmspire, { "pools/health/formula": "mana", "pools/mana/formula": "health" }],
  ["cycle", unboundTales, { "stats/bodyDefence/trained": "bodyDefence" }],
  ["divisionByZero", realmspire, { "scores/bonus": "100 / (score - 731)" }],
  ["divisionByZero", alteredRealms, { "advancement/prices/attribute/formula": "1 / nextBonus" }],
  ["unknownName", realmspire, { "advancement/prices/skill/formula": "100 * STR" }],
  ["unknownName", threeRanks, { "groups/power/group": "finesse" }],
  ["unknownName", realmspire, { "conditions/prone/numbers": { constructor: { add: 1 } } }],
  ["unknownRule", realmspire, { "attributes/luck/name": "Fate" }],
  ["unknownRule", realmspire, { "__proto__/x": 1 }],
  ["unknownRule", realmspire, { "fatigue/levels/0/tests": [] }],
  ["unknownRule", realmspire, { "skills/riding": { attributes: ["agility"] } }],
  ["keyTaken", realmspire, { "skills/constructor": { name: "Constructor", attributes: ["agility"] } }],
  ["inUse", realmspire, { "skills/fightingStyle": { removed: true } }],
  ["inUse", unboundTales, { "skills/athletics": { removed: true } }],
  ["noAttribute", realmspire, { "skills/focus": { attributes: [] } }],
  ["count", uesrpg, { training: [0, 10] }],
  ["order", uesrpg, { "load/levels/1/above": 2 }],
  ["range", alteredRealms, { "creation/rolling/keep": 5 }],
  ["range", unboundTales, { "scores/initial": 7 }],
  ["dice", realmspire, { "initiative/dice": "1d6 + @x" }],
])("finds a %s", (problem, game, rules) => {
  expect(problems(game, rules)).toEqual([problem]);
});

it("gives one creature the default for just the formulas that fail for it", () => {
  const ruleset = overlay(realmspire, {
    "pools/health/formula": "mana + 1",
    "pools/mana/formula": "60 / (INT - 3)",
    "rests/short/stamina": "1 / (INT - 3)",
    "stats/speed/formula": "1000000 * (5 - INT)",
  });
  const build = (intellect) => {
    const failed = [];
    const { pools, stats } = safeCreature(ruleset, { ...NEWCOMER, scores: { intellect } }, ({ path }) =>
      failed.push(path),
    );
    return [pools.health.max, pools.mana.max, stats.speed, failed];
  };
  expect(build(6)).toEqual([16, 15, 10, ["pools/mana/formula", "rests/short/stamina", "stats/speed/formula"]]);
  expect(build(10)).toEqual([31, 30, 0, []]);
});
