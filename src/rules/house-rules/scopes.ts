import { formula, type Lookup } from "../formula.ts";
import { LIMITS, type Range } from "../limits.ts";
import { own } from "../records.ts";
import type { Ruleset } from "../ruleset.ts";
import { RuleError } from "./fault.ts";
import type { Scope } from "./slots.ts";

export const RESULT_LIMIT = 999_999;

export function namesIn({ attributes, pools, stats }: Ruleset, scope: Scope): string[] {
  if (scope === "price") return ["score", "bonus"];
  if (scope !== "creature") return [scope];
  const scores = Object.values(attributes).flatMap(({ name, abbreviation }) => [abbreviation, name]);
  return [...new Set([...scores, ...Object.keys(pools), ...Object.keys(stats)])];
}

/** Outside a creature, a formula follows from one number. */
export function lookupAt({ scores }: Ruleset, value: number): Lookup {
  return (name) => (name === "bonus" ? Math.floor(formula(scores.bonus).evaluate(() => value)) : value);
}

export function bounded(result: number): number {
  if (Math.abs(result) > RESULT_LIMIT) throw new RuleError("tooLarge", `${RESULT_LIMIT}`);
  return result;
}

/** A formula of one number is tried on every value of it, so it cannot fail in play. One of a creature still may. */
export function checkFormula(ruleset: Ruleset, text: string, scope: Scope): void {
  const { names, evaluate } = formula(text);
  const allowed = namesIn(ruleset, scope);
  for (const name of names) if (!allowed.includes(name)) throw new RuleError("unknownName", name);
  if (scope === "creature") return;
  const { min, max } = domainOf(ruleset, scope);
  for (let value = min; value <= max; value++) evaluate(lookupAt(ruleset, value));
}

/** Refuses a pool or stat whose formula leads back to it. */
export function checkCycle({ pools, stats }: Ruleset, start: string): void {
  const seen = new Set<string>();
  const follow = (key: string, trail: string[]): void => {
    const rule = own(pools, key) ?? own(stats, key);
    if (!rule || seen.has(key)) return;
    seen.add(key);
    for (const name of formula(rule.formula).names) {
      if (name === start) throw new RuleError("cycle", [...trail, name].join(" → "));
      follow(name, [...trail, name]);
    }
  };
  follow(start, [start]);
}

function domainOf({ scores }: Ruleset, scope: Scope): Range {
  if (scope === "spent") return LIMITS.amount;
  return scope === "rank" ? { min: 1, max: 99 } : scores;
}
