import { namesIn } from "../../rules/creature/scopes.ts";
import type { Scope } from "../../rules/house-rules/slots.ts";
import type { Spelling } from "../../rules/text/typed-formula.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { allAttributes } from "../../rules/creature/attribute-tree.ts";
import { entryName } from "./labels.ts";
import { remembered } from "./remembered.ts";
import { creatureSpellings } from "../../rules/creature/spellings.ts";

export function formulaSpellings(game: Ruleset, scope: Scope): readonly Spelling[] {
  return scope === "creature" ? spellingsOfGame(game) : namesIn(game, scope).map((name) => [name, name]);
}

const spellingsOfGame = remembered((game) => creatureSpellings(game, (key, kinds) => entryName(game, key, kinds)));

/** The words for attributes and skills in a list. */
export function keySpellings(game: Ruleset, keys: readonly string[]): Spelling[] {
  const attributes = allAttributes(game);
  return [
    ...keys.map((key): Spelling => [entryName(game, key, ["attribute", "skill"]), key]),
    ...keys.map((key): Spelling => [key, key]),
    ...keys.map((key): Spelling => [attributes[key]?.abbreviation ?? key, key]),
  ];
}
