import { hasTerm, term } from "../../i18n.ts";
import { storedFormula } from "../../rules/abilities/typed.ts";
import { namesIn } from "../../rules/creature/scopes.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { Refusal } from "../../rules/refusal.ts";
import { amountOf } from "../../rules/text/amount.ts";
import { readDice } from "../../rules/text/dice.ts";
import { FormulaError } from "../../rules/text/formula.ts";

export interface TypedAmount {
  /** In the form that an ability stores. */
  readonly formula: string;
  /** The creature's numbers that it names. */
  readonly names: readonly string[];
}

/** Damage or healing as it is typed in a link or a macro, read as an ability's is: `2d6 + 1`, `d8 + str`. */
export function readAmount(typed: string, ruleset: Ruleset, label: string): TypedAmount {
  const dice = readDice(typed);
  if (dice !== null) return { formula: dice, names: [] };
  const wordFor = (path: string): string => (hasTerm(ruleset, path) ? term(ruleset, path) : "");
  const formula = storedFormula(typed, { ruleset, term: wordFor }, true);
  const names = new Set<string>();
  try {
    amountOf(formula, (name) => names.add(name).size);
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    names.clear();
  }
  // Without a name, it is dice that are too many, or no dice at all.
  const known = namesIn(ruleset, "creature");
  if (names.size === 0 || [...names].some((name) => !known.includes(name))) throw new Refusal("notAmount", { label });
  return { formula, names: [...names] };
}
