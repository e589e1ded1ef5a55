import type { Creature } from "../creature/creature.ts";
import { clamp, LIMITS } from "../limits.ts";
import { formula, FormulaError, numberOrNull, type Lookup } from "../text/formula.ts";
import type { Ability } from "./ability.ts";
import { amountOf } from "./amount.ts";
import { pointsRange } from "./costs.ts";
import type { Context } from "./outcome.ts";
import { kindOf, type AbilityOutcome, type Result } from "./outcomes/index.ts";
import { thrownTest, type Situation } from "./situation.ts";

/** What an ability's formulas may name besides the creature's own numbers: the points paid, and its test's Successes. */
export const OWN_NAMES = ["paid", "successes"];

export function lookupIn(self: Creature, situation: Situation, points: number): Lookup {
  return (name) => {
    if (name === "paid") return points;
    if (name !== "successes") return self.lookup(name);
    const test = thrownTest(situation);
    return test ? self.ruleset.mechanic.outcome(test).successes : 0;
  };
}

export interface Resolved {
  readonly results: Result[];
  /** Whether any of it would change something. A reminder counts only where there is nothing else. */
  readonly useful: boolean;
}

/** What an ability does here. An outcome whose formula fails is left out, so that it never stops a roll. */
export function resolve(self: Creature, ability: Ability, situation: Situation, points: number): Resolved {
  const lookup = lookupIn(self, situation, points);
  const times = Math.max(Math.floor(points / Math.max(pointsRange(ability).min, 1)), 1);
  const context: Context = {
    self,
    test: situation.test,
    number: (text) => clamp(Math.floor(formula(text).evaluate(lookup)), -LIMITS.amount.max, LIMITS.amount.max),
    amount: (text, each) => amountOf(text, lookup, each ? times : 1),
  };
  const results: Result[] = [];
  const verdicts: boolean[] = [];
  for (const outcome of ability.outcomes) {
    const isBeside = outcome.kind === "unarmedDice" && !situation.tags?.includes("unarmed");
    const result = isBeside ? null : resultOf(outcome, context);
    if (!result) continue;
    results.push(result);
    if (result.kind === "reminder") continue;
    // The hit has yet to land, so there will be something to heal.
    const holder = situation.when === "whenHit" && result.kind === "heal" ? undefined : self;
    const recipient = "to" in result && result.to === "target" ? situation.other : holder;
    verdicts.push(
      kindOf(outcome).isUseful?.(result, { self, recipient, test: thrownTest(situation) }, outcome) ?? true,
    );
  }
  return { results, useful: verdicts.length === 0 || verdicts.includes(true) };
}

/** The test that spares a target, with its modifier worked out. */
export interface Resist {
  readonly skill: string;
  readonly modifier: number;
  readonly half: boolean;
}

export function resistOf(self: Creature, { resist }: Ability, situation: Situation, points: number): Resist | null {
  return (
    resist && { ...resist, modifier: numberOrNull(resist.modifier || "0", lookupIn(self, situation, points)) ?? 0 }
  );
}

/** Whether it has to be worked out again when the Successes of its test change. */
export function readsSuccesses({ outcomes, resist }: Ability): boolean {
  const values = [
    resist?.modifier,
    ...outcomes.flatMap(({ kind: _kind, ...fields }) => Object.values<unknown>(fields)),
  ];
  return values.some((value) => typeof value === "string" && /\bsuccesses\b/.test(value));
}

/** Whether any of these changes the test itself. */
export function altersTest(results: readonly { readonly kind: string }[]): boolean {
  return results.some(({ kind }) => TEST_CHANGES.includes(kind));
}

export const TEST_CHANGES = ["modifier", "reroll", "successes", "pardon"];

function resultOf(outcome: AbilityOutcome, context: Context): Result | null {
  try {
    return { kind: outcome.kind, ...kindOf(outcome).resolve(outcome, context) } as Result;
  } catch (error) {
    if (error instanceof FormulaError) return null;
    throw error;
  }
}

/** The results that change a creature. The others change a roll, or are only shown. */
export type CreatureResult = Extract<Result, { to: unknown }>;

/** What reaches the user. Giving something that lasts while they concentrate makes them concentrate. */
export function resultsForSelf(results: readonly Result[]): CreatureResult[] {
  const needed = new Set(results.flatMap((result) => ("lasts" in result && result.lasts.whileGiverIs) || []));
  return [
    ...results.filter((result): result is CreatureResult => "to" in result && result.to === "self"),
    ...[...needed].map((condition): CreatureResult => ({ kind: "condition", to: "self", condition, lasts: {} })),
  ];
}

/** What reaches a target. `resisted` is `half` for one that passed a test for half, whose hit is then `halved`. */
export function resultsForTarget<Each extends { kind: string }>(
  results: readonly Each[],
  resisted: "no" | "half" | "fully",
): Each[] {
  return results.filter(
    (result) =>
      "to" in result &&
      result.to === "target" &&
      (resisted === "no" || (resisted === "half" && result.kind === "damage")),
  );
}

/** Whether nobody would mind being its target. Such an ability goes to its user unless they choose someone else. */
export function isHelpful({ resist, test, outcomes }: Ability): boolean {
  if (resist || test?.against) return false;
  return !outcomes.some((outcome) => "to" in outcome && outcome.to === "target" && kindOf(outcome).harms?.(outcome));
}
