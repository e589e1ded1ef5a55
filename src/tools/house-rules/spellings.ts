import { namesIn } from "../../rules/creature/scopes.ts";
import type { Scope } from "../../rules/house-rules/slots.ts";
import type { Spelling } from "../../rules/house-rules/typed-formula.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { allAttributes } from "../../rules/creature/attribute-tree.ts";
import { entryName } from "./labels.ts";
import { remembered } from "./remembered.ts";

export function formulaSpellings(game: Ruleset, scope: Scope): readonly Spelling[] {
  return scope === "creature" ? creatureSpellings(game) : namesIn(game, scope).map((name) => [name, name]);
}

/** The words on the sheet come first, so that "luck" is the attribute and "Luck Points" the pool. */
const creatureSpellings = remembered((game): readonly Spelling[] => {
  const names = namesIn(game, "creature");
  const attributes = Object.entries(allAttributes(game));
  return [
    ...attributes.map(([key, { name }]): Spelling => [entryName(game, key, ["attribute"]), name]),
    ...names.map((name): Spelling => [entryName(game, name, ["pool", "stat", "skill", "condition"]), name]),
    ...names.map((name): Spelling => [name, name]),
    ...names.map((name): Spelling => [entryName(game, name, ["short"]), name]),
  ];
});

/** The words for attributes and skills in a list. */
export function keySpellings(game: Ruleset, keys: readonly string[]): Spelling[] {
  const attributes = allAttributes(game);
  return [
    ...keys.map((key): Spelling => [entryName(game, key, ["attribute", "skill"]), key]),
    ...keys.map((key): Spelling => [key, key]),
    ...keys.map((key): Spelling => [attributes[key]?.abbreviation ?? key, key]),
  ];
}
