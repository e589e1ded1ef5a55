import { skillOfRank } from "../creature/creature.ts";
import { creatureSpellings } from "../creature/spellings.ts";
import { own } from "../records.ts";
import { FormulaError } from "../text/formula.ts";
import { readFormula, spellingOf, type Spelling } from "../text/typed-formula.ts";
import type { Setting } from "./choices.ts";
import { ITEM_NAMES } from "./own-numbers.ts";
import { OWN_NAMES } from "./results.ts";
import type { Words } from "./words.ts";

/**
 * A formula of an ability or an effect in its stored form, read as House Rules reads one. What cannot be read is kept as
 * it was typed, so that a slip loses nothing and its problem can be named.
 */
export function storedFormula(typed: string, words: Partial<Pick<Words, "term">> & Setting, hasDice = false): string {
  return understood(typed, words, hasDice) ?? typed;
}

function understood(typed: string, words: Partial<Pick<Words, "term">> & Setting, hasDice: boolean): string | null {
  const ownNames = [...OWN_NAMES, ...ITEM_NAMES].map((name): Spelling => [name, name]);
  try {
    return readFormula(typed, [...spellingsFor(words), ...ownNames], hasDice).replace(/^\+/, "");
  } catch (error) {
    if (error instanceof FormulaError) return null;
    throw error;
  }
}

/** Whether a formula can stand in a sentence as it is, as `1d6 + STR` can. A name in words cannot. */
export function isShortFormula(stored: string): boolean {
  return !/[a-z*/()]/.test(stored.replaceAll(/d\d+/g, ""));
}

/** A formula in words: `2 × your Speed`, `the lower of the damage dealt and 1`. Any other text stays as it is. */
export function spokenFormula(stored: string, words: Words & Setting): string {
  if (understood(stored, words, true) === null) return stored;
  const { t, list } = words;
  const [, call, inner] = /^(min|max|floor|ceil)\(([^()]*)\)$/.exec(stored) ?? [];
  if (call && inner) {
    const terms = inner.split(",").map((each) => spokenFormula(each.trim(), words));
    return t(`Ability.call.${call}`, { terms: list(terms, "and") });
  }
  const spellings = spellingsFor(words);
  return stored.replaceAll("*", "×").replaceAll(/\b[A-Za-z_]\w*\b(?!\()/g, (name) => {
    if (name === "X" || /^d\d+$/.test(name)) return name;
    if (name === "rank" || OWN_NAMES.includes(name)) return t(`Ability.name.${name}`);
    const ranked = skillOfRank(words.ruleset, name);
    if (ranked) return t("Ability.name.rankIn", { name: words.test(ranked) });
    return t("Ability.name.yours", { name: spellingOf(name, spellings) });
  });
}

/** A sheet speaks a formula for each of its rows, and would look up every name of the game each time. */
const spelt = new WeakMap<object, Spelling[]>();

function spellingsFor(words: Partial<Pick<Words, "term">> & Setting): Spelling[] {
  const { ruleset, term } = words;
  const groups = { pool: ruleset.pools, stat: ruleset.stats, skill: ruleset.skills, condition: ruleset.conditions };
  const nameOf = (key: string, kinds: readonly string[]): string => {
    const kind = kinds.find((each) => own<unknown>(own(groups, each) ?? { [key]: true }, key));
    return kind && term ? term(`${kind}.${key}`) : key;
  };
  const spellings = spelt.get(words) ?? creatureSpellings(ruleset, nameOf);
  spelt.set(words, spellings);
  return spellings;
}
