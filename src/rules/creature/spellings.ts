import type { Ruleset } from "../games/ruleset.ts";
import type { Spelling } from "../text/typed-formula.ts";
import { allAttributes } from "./attribute-tree.ts";
import { namesIn } from "./scopes.ts";

/**
 * The ways to write a creature's numbers. The words on the sheet come first, so that "luck" is the attribute and "Luck
 * Points" the pool. `nameOf` gives the word for a key of one of some kinds, or the key if there is none.
 */
export function creatureSpellings(
  game: Ruleset,
  nameOf: (key: string, kinds: readonly string[]) => string,
): Spelling[] {
  const names = namesIn(game, "creature");
  const attributes = Object.entries(allAttributes(game));
  return [
    ...attributes.map(([key, { name }]): Spelling => [nameOf(key, ["attribute"]), name]),
    ...names.map((name): Spelling => [nameOf(name, ["pool", "stat", "skill", "condition"]), name]),
    ...names.map((name): Spelling => [name, name]),
    ...names.map((name): Spelling => [nameOf(name, ["short"]), name]),
  ];
}
