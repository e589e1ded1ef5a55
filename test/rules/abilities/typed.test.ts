import { expect, it } from "vitest";
import { newAbility } from "../../../src/rules/abilities/ability.ts";
import { withField } from "../../../src/rules/abilities/edits.ts";
import { problemsOf } from "../../../src/rules/abilities/problems.ts";
import { fromRecipe } from "../../../src/rules/abilities/recipes.ts";
import { storedFormula } from "../../../src/rules/abilities/typed.ts";
import { GAMES } from "../../../src/rules/games/index.ts";

const { realmspire: ruleset, threeRanks } = GAMES;
const term = (path) => ({ "pool.luck": "Luck Points" })[path] ?? path.split(".").at(-1);

it.each([
  ["2 x END", "2 * END"],
  ["2*end", "2 * END"],
  ["d6+str", "1d6 + STR"],
  ["1d6 − 1", "1d6 - 1"],
  ["2 D 6 + d4", "2d6 + 1d4"],
  ["(int/2)d4", "(INT / 2)d4"],
  ["x d6", "(X)d6"],
  ["2 x x", "2 * X"],
  ["Dealt ÷ 2", "dealt / 2"],
  ["+2", "2"],
  ["luck points", "luck"],
  ["2 * nonsense", "2 * nonsense"],
  ["boon", "boon"],
  ["", ""],
])("stores the formula %j as %j", (typed, stored) => {
  expect(storedFormula(typed, { ruleset, term }, true)).toBe(stored);
});

it("names a tag that its moment can never meet", () => {
  const problems = (when, all) => problemsOf(newAbility({ id: "a", when, tags: { all } }), { ruleset });
  expect(problems("whenHit", ["resisting"])).toEqual([{ path: "tags.all", problem: "neverMet", detail: "resisting" }]);
  expect(problems("afterTest", ["resisting", "otherIs.undead"])).toEqual([]);
});

it("keeps a ward a ward when armor becomes damage taken, and back", () => {
  const ward = newAbility({ id: "a", outcomes: [{ kind: "effect" }] });
  const guard = withField(ward, "outcomes.0.key", "realmspire.damageTaken.all");
  expect(guard.outcomes[0].value).toBe("-2");
  expect(withField(guard, "outcomes.0.key", "system.adjust.armor")).toEqual(ward);
});

it.each([
  ["system.adjust.armor", "2", "realmspire.attackers", "-2"],
  ["realmspire.damageTaken.all", "-2", "realmspire.attackers", "-2"],
  ["realmspire.test.all", "boon", "realmspire.attackers", "bane"],
  ["realmspire.attackers", "boon", "realmspire.test.all", "bane"],
  ["system.adjust.armor", "-2 * END", "realmspire.damageTaken.all", "2 * END"],
  ["system.adjust.armor", "STR + 2 * -1 - max(1, END - 3)", "realmspire.attackers", "-STR - 2 * -1 + max(1, END - 3)"],
])("keeps %s of %j as good or as bad when it becomes %s", (key, value, newKey, wanted) => {
  const ability = newAbility({ id: "a", outcomes: [{ kind: "effect", key, value }] });
  const changed = withField(ability, "outcomes.0.key", newKey);
  expect(changed.outcomes[0].value).toBe(wanted);
  expect(withField(changed, "outcomes.0.key", key)).toEqual(ability);
});

it("gives a new spell no cost in a game without a pool for it", () => {
  expect(fromRecipe("damage", "a", { type: "spell", ruleset: threeRanks }).prices).toEqual([]);
});
