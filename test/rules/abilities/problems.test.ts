import { expect, it } from "vitest";
import { newAbility, readAbility } from "../../../src/rules/abilities/ability.ts";
import { formOf } from "../../../src/rules/abilities/form.ts";
import { gameAbilities } from "../../../src/rules/abilities/game-abilities.ts";
import { problemsOf } from "../../../src/rules/abilities/problems.ts";
import { fromRecipe, recipeOptions } from "../../../src/rules/abilities/recipes.ts";
import { GAMES } from "../../../src/rules/games/index.ts";
import { EXAMPLES } from "../../support/example-abilities.ts";
import { creature } from "../creatures.ts";

const { realmspire, uesrpg, alteredRealms, threeRanks } = GAMES;
const problems = (source, setting = {}) =>
  problemsOf(newAbility({ id: "a", ...source }), { ruleset: realmspire, ...setting }).map((each) =>
    Object.values(each).join(" ").trim(),
  );

it.each([
  [{ outcomes: [{ kind: "heal", amount: "2d6 + WIS" }] }, "outcomes.0.amount unknownName WIS"],
  [{ outcomes: [{ kind: "heal", amount: " " }] }, "outcomes.0.amount empty"],
  [{ when: "beforeTest", outcomes: [{ kind: "modifier", value: "9d20" }] }, "outcomes.0.value tooManyDice 100"],
  [{ when: "beforeTest", outcomes: [{ kind: "modifier", value: "aptitude" }] }, "outcomes.0.value lacks aptitude"],
  [{ outcomes: [{ kind: "effect", value: "half" }] }, "outcomes.0.value unknownName half"],
  [{ outcomes: [{ kind: "reroll" }] }, "outcomes.0 wrongMoment"],
  [{ targets: "several", mostTargets: "successes + 1" }, "mostTargets unknownName successes"],
  [{ prices: [{ pool: "might" }] }, "prices.0.pool lacks might"],
  [{ test: { skill: "riding" } }, "test.skill lacks riding"],
  [{ tags: { none: ["self.prone", "self.sleepy"] } }, "tags.none lacks self.sleepy"],
  [{ uses: { back: "rest.sleep" } }, "uses.back lacks rest.sleep"],
])("names the fault in %j", (source, problem) => {
  expect(problems(source)).toEqual([problem]);
});

it("judges by the actor, where there is one", () => {
  const source = { test: { skill: "riding" }, outcomes: [{ kind: "heal", amount: "10 / (PER - 5)" }] };
  expect(problems(source, { skills: { riding: {} } })).toEqual([]);
  expect(problems(source, { skills: { riding: {} }, creature: creature() })).toEqual([
    "outcomes.0.amount divisionByZero",
  ]);
  expect(
    problems({ when: "beforeTest", outcomes: [{ kind: "modifier", value: "boon" }] }, { ruleset: uesrpg }),
  ).toHaveLength(1);
});

it("finds none in the examples", () => {
  const games = { maneuver: alteredRealms, nightEyes: threeRanks };
  const found = Object.entries(EXAMPLES).flatMap(([key, { system }]) =>
    system.abilities.flatMap((source) => problems(source, { ruleset: games[key] ?? realmspire })),
  );
  expect(found).toEqual([]);
});

it.each(Object.values(GAMES))("finds none in the recipes or the own abilities of $id", (ruleset) => {
  // The editor does not offer a Critical Win in a game that has no criticals.
  const offered = recipeOptions({ t: String }).filter(
    ({ value }) => value !== "critical" || ruleset.mechanic.aim === "under",
  );
  const recipes = offered.flatMap(({ value }) =>
    ["perk", "spell", "weapon", "gear"].map((type) => fromRecipe(value, "a", { type, ruleset })),
  );
  const abilities = [...recipes, ...gameAbilities(ruleset).map(({ ability }) => ability)];
  expect(abilities.flatMap((ability) => problemsOf(ability, { ruleset }))).toEqual([]);
});

it.each([null, {}, { id: "a.b" }, { id: "a", when: "never" }, { id: "a", outcomes: [{ kind: "teleport" }] }])(
  "cannot read %j",
  (stored) => {
    expect(readAbility(stored)).toBeNull();
  },
);

it("offers to lower the Wound Threshold only in a game that has one", () => {
  const ability = newAbility({ id: "a", when: "onHit", outcomes: [{ kind: "adjustHit" }] });
  const isOffered = (ruleset) =>
    formOf(ability, ruleset).some(({ control }) => control.type === "option" && control.options.includes("wound"));
  expect([realmspire, uesrpg, alteredRealms, threeRanks].map(isOffered)).toEqual([true, true, false, false]);
});

it("has a form with only the fields that matter", () => {
  const paths = formOf(fromRecipe("regenerate", "a", { type: "perk", ruleset: realmspire }), realmspire).map(
    ({ path }) => path,
  );
  expect(paths.join(" ")).toBe(
    "name when whose provided action usesUpItem optional carried secret tags.all tags.any tags.none outcomes.0.amount outcomes.0.rises outcomes.0.if.on",
  );
});
