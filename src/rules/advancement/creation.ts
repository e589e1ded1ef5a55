import { attributePrice } from "./advancement.ts";
import type { Ruleset } from "../games/ruleset.ts";

/** A character in the making: its stored scores, and the totals that it has rolled for them, if any. */
export interface Novice {
  readonly ruleset: Ruleset;
  readonly scores: readonly number[];
  readonly rolled: readonly number[];
  readonly trained: number;
  /** Absent in a game that does not limit them. */
  readonly languages?: Budget;
}

export interface Budget {
  readonly spent: number;
  readonly allowed: number;
}

export type CreationObstacle = "outOfRange" | "overBudget" | "mustRoll" | "notAsRolled" | "overTrained" | "languages";

export function sumOf(numbers: readonly number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/** How many different languages a typed list names. */
export function countLanguages(text: string): number {
  const names = text
    .normalize("NFKC")
    .toLowerCase()
    .split(/[,;、/&+\n]|\band\b/);
  return new Set(names.map((name) => name.trim()).filter(Boolean)).size;
}

/** Null where scores are rolled, or simply entered. */
export function scoreBudget({ ruleset, scores, rolled }: Novice): Budget | null {
  const { points, pointBuy } = ruleset.creation;
  if (rolled.length > 0) return null;
  if (pointBuy?.allowed) return { spent: sumOf(scores.map((score) => costOf(ruleset, score))), allowed: pointBuy.xp };
  return points === undefined ? null : { spent: sumOf(scores), allowed: points };
}

export function mayRoll({ ruleset, rolled }: Novice): boolean {
  const { rolling } = ruleset.creation;
  return rolling?.allowed === true && sumOf(rolled) <= rolling.rerollUpTo;
}

export function creationObstacle(novice: Novice): CreationObstacle | null {
  const { ruleset, scores, rolled, trained, languages } = novice;
  const rule = ruleset.creation;
  if (languages && languages.spent > languages.allowed) return "languages";
  if (rule.standing === "default") return null;
  if (trained > (rule.trained ?? trained)) return "overTrained";
  if (rolled.length > 0) return sorted(scores) === sorted(rolled) ? null : "notAsRolled";
  const budget = scoreBudget(novice);
  if (!budget && rule.rolling?.allowed) return "mustRoll";
  if (scores.some((score) => score < rule.scores.min || score > rule.scores.max)) return "outOfRange";
  return budget && budget.spent > budget.allowed ? "overBudget" : null;
}

/** Below 0 for a score that was lowered. */
function costOf(ruleset: Ruleset, score: number): number {
  const { initial } = ruleset.scores;
  const steps = Array.from({ length: Math.abs(score - initial) }, (_, step) => Math.min(score, initial) + step);
  return Math.sign(score - initial) * sumOf(steps.map((from) => attributePrice(ruleset, from)));
}

function sorted(numbers: readonly number[]): string {
  return numbers.toSorted((a, b) => a - b).join();
}
