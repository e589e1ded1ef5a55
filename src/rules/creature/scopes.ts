import { formula, type Lookup } from "../text/formula.ts";
import { LIMITS, type Range } from "../limits.ts";
import { own } from "../records.ts";
import type { Ruleset } from "../games/ruleset.ts";
import { allAttributes } from "./attribute-tree.ts";
import { hasValue, RANK_SUFFIX, skillOfRank } from "./creature.ts";
import { RuleError } from "./fault.ts";
import type { Scope } from "../house-rules/slots.ts";

const RESULT_LIMIT = 999_999;

export function namesIn(ruleset: Ruleset, scope: Scope): string[] {
  if (scope === "price") return ["score", "bonus", "nextBonus"];
  if (scope !== "creature") return [scope];
  const { pools, stats, skills, levels, sizes } = ruleset;
  return [
    ...Object.values(allAttributes(ruleset)).flatMap(({ name, abbreviation }) => [name, abbreviation]),
    ...(levels ? ["level"] : []),
    ...(sizes?.keys ?? []),
    ...Object.keys({ ...pools, ...stats, ...skills }),
    ...Object.keys(ruleset.conditions).filter((key) => hasValue(ruleset, key)),
    ...Object.keys(skills).map((key) => key + RANK_SUFFIX),
  ];
}

/** A creature's names as a hint lists them. One skill's rank stands for them all. */
export function listedNames(ruleset: Ruleset): string[] {
  const [first] = Object.keys(ruleset.skills);
  return namesIn(ruleset, "creature").filter((name) => (skillOfRank(ruleset, name) ?? first) === first);
}

/** A formula that is not about a creature has one input, such as a score or a rank. */
export function lookupAt({ scores }: Ruleset, value: number): Lookup {
  const bonusAt = (score: number): number => Math.floor(formula(scores.bonus).evaluate(() => score));
  return (name) => (name === "bonus" ? bonusAt(value) : name === "nextBonus" ? bonusAt(value + 1) : value);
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
    for (const name of [...formula(rule.formula).names, ...formula(rule.trained ?? "0").names]) {
      if (name === start) throw new RuleError("cycle", [...trail, name].join(" → "));
      follow(name, [...trail, name]);
    }
  };
  follow(start, [start]);
}

function domainOf({ scores, groups, attributes }: Ruleset, scope: Scope): Range {
  if (scope === "spent") return LIMITS.amount;
  if (scope === "price") return scores;
  if (scope !== "score") return { min: 1, max: 99 };
  // A group sums scores, and a price looks one point ahead.
  const summed = groups ? Object.keys(attributes).length : 1;
  return { min: groups ? Math.min(scores.min * summed, 0) : scores.min, max: scores.max * summed + 1 };
}
