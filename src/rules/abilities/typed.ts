import { creatureSpellings } from "../creature/spellings.ts";
import { own } from "../records.ts";
import { FormulaError } from "../text/formula.ts";
import { readFormula, writeFormula, type Spelling } from "../text/typed-formula.ts";
import type { Setting } from "./choices.ts";
import { ITEM_NAMES } from "./own-numbers.ts";
import { OWN_NAMES } from "./results.ts";
import type { Words } from "./words.ts";

/**
 * A formula of an ability or an effect in its stored form, read as House Rules reads one. What cannot be read is kept as
 * it was typed, so that a slip loses nothing and its problem can be named.
 */
export function storedFormula(typed: string, words: Partial<Pick<Words, "term">> & Setting, hasDice = false): string {
  const ownNames = [...OWN_NAMES, ...ITEM_NAMES].map((name): Spelling => [name, name]);
  try {
    return readFormula(typed, [...spellingsFor(words), ...ownNames], hasDice).replace(/^\+/, "");
  } catch (error) {
    if (error instanceof FormulaError) return typed;
    throw error;
  }
}

/** A formula as a sentence says it: `2 × Speed`, `(the damage dealt / 2)`. */
export function spokenFormula(stored: string, words: Words & Setting): string {
  if (!/[a-z*/]/.test(stored.replaceAll(/d\d+/g, ""))) return stored;
  const spoken = writeFormula(stored, spellingsFor(words)).replaceAll(/\b(paid|successes|dealt|cost|rank)\b/g, (name) =>
    words.t(`Ability.name.${name}`),
  );
  const isOneTerm = !stored.includes(" ") || spoken.startsWith("-");
  return isOneTerm ? spoken : `(${spoken})`;
}

function spellingsFor({ ruleset, term }: Partial<Pick<Words, "term">> & Setting): Spelling[] {
  const groups = { pool: ruleset.pools, stat: ruleset.stats, skill: ruleset.skills, condition: ruleset.conditions };
  const nameOf = (key: string, kinds: readonly string[]): string => {
    const kind = kinds.find((each) => own<unknown>(own(groups, each) ?? { [key]: true }, key));
    return kind && term ? term(`${kind}.${key}`) : key;
  };
  return creatureSpellings(ruleset, nameOf);
}
