import type { NumberRule, Ruleset } from "../games/ruleset.ts";
import { clamp, LIMITS } from "../limits.ts";
import { mapValues, own } from "../records.ts";
import { formula, FormulaError, numberOrNull } from "../text/formula.ts";
import type { LedgerEntry } from "./advancement.ts";

export const ORIGIN_TYPES = ["ancestry", "class"] as const;
export type OriginType = (typeof ORIGIN_TYPES)[number];

/** What an ancestry or a class does to one pool or stat. */
export interface OriginNumber {
  readonly key: string;
  /** Whether it stands in for the game's formula. Otherwise it is added. */
  readonly sets: boolean;
  readonly formula: string;
  readonly value: number;
}

export function originTypesIn({ creation }: Ruleset): OriginType[] {
  return creation.classes ? [...ORIGIN_TYPES] : ["ancestry"];
}

/** The pools and stats that one type of origin has a say in. */
export function numbersOpenTo({ pools, stats }: Ruleset, type: string): { key: string; sets: boolean }[] {
  return Object.entries<NumberRule>({ ...pools, ...stats }).flatMap(([key, { setBy, addedBy }]) =>
    setBy === type || addedBy === type ? [{ key, sets: setBy === type }] : [],
  );
}

/** An origin's formulas read only attributes. One that is blank or fails does nothing. */
export function originNumbers(
  ruleset: Ruleset,
  type: string,
  formulas: Readonly<Record<string, string>>,
  scores: Readonly<Record<string, number>>,
): OriginNumber[] {
  const lookup = (word: string): number => {
    for (const [key, { name, abbreviation }] of Object.entries(ruleset.attributes)) {
      const score = scores[key] ?? ruleset.scores.initial;
      if (word === name) return score;
      if (word === abbreviation) return Math.floor(formula(ruleset.scores.bonus).evaluate(() => score));
    }
    throw new FormulaError("unknownName", word);
  };
  return numbersOpenTo(ruleset, type).flatMap(({ key, sets }) => {
    const text = own(formulas, key);
    const value = text ? numberOrNull(text, lookup) : null;
    if (!text || value === null) return [];
    return [{ key, sets, formula: text, value: clamp(value, 0 - LIMITS.amount.max, LIMITS.amount.max) }];
  });
}

/** The scores without what improvements have added, since an improvement brings its own gains to pools. */
export function startingScores(
  { advancement }: Ruleset,
  scores: Readonly<Record<string, number>>,
  ledger: readonly LedgerEntry[],
): Record<string, number> {
  const raised = ledger.flatMap(({ kind, key, picks = [], refunded }) => {
    const rule = kind === "improvement" && !refunded ? advancement?.improvements?.kinds[key] : undefined;
    return rule?.raises?.kind === "attribute" ? picks : [];
  });
  return mapValues(scores, (score, key) => score - raised.filter((pick) => pick === key).length);
}
