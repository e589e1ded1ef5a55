import type { ImprovementRule } from "./advancement-rule.ts";
import { balanceOf, priceOf, type Learner, type LedgerEntry } from "./advancement.ts";
import type { Creature } from "../creature/creature.ts";
import { own } from "../records.ts";

export interface ImprovementOffer {
  readonly price: number;
  readonly obstacle: "improved" | "xp" | "needsRest" | null;
  /** Whether the level rises with it. */
  readonly levels: boolean;
}

export function improvementOffer(learner: Learner, key: string): ImprovementOffer {
  const { rule, ledger, level, rested, ruleset } = learner;
  const price = priceOf(rule.improvements?.price, { level });
  const taken = ledger
    .filter(({ kind, to, refunded }) => kind === "improvement" && to === level && !refunded)
    .map((entry) => entry.key);
  const isLast = Object.keys(rule.improvements?.kinds ?? {}).every((other) => other === key || taken.includes(other));
  const levels = isLast && level < (ruleset.levels?.max ?? level);
  if (taken.includes(key)) return { price, levels, obstacle: "improved" };
  if (price > balanceOf(learner).left) return { price, levels, obstacle: "xp" };
  return { price, levels, obstacle: rested ? null : "needsRest" };
}

/** What may be picked for an improvement, and how many different ones must be. */
export function picksFor(
  { ruleset, scores, ranks, level }: Learner,
  { raises, options = [] }: ImprovementRule,
): { open: readonly string[]; count: number } {
  if (!raises) return { open: options, count: Math.min(options.length, 1) };
  const [held, most] = raises.kind === "skill" ? [ranks, ruleset.training.length - 1] : [scores, ruleset.scores.max];
  const open = Object.entries(held).flatMap(([key, value]) => (value <= level && value < most ? [key] : []));
  // If fewer can be raised than the rule asks for, those will do, or the level could never be finished.
  return { open, count: Math.min(raises.count, open.length) };
}

export function gainsOf(
  creature: Creature,
  { gains = {} }: ImprovementRule,
  picks: readonly string[],
): LedgerEntry["gains"] {
  const gained: Record<string, number> = {};
  for (const [pool, text] of picks.flatMap((pick) => Object.entries(own(gains, pick) ?? {}))) {
    gained[pool] = (gained[pool] ?? 0) + creature.evaluate(text);
  }
  return gained;
}
