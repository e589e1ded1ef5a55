import * as v from "valibot";
import { PLAIN_TAGS } from "../../rules/abilities/tags.ts";
import { Preset, Spent, Thrown } from "./test-schema.ts";

const Count = v.pipe(v.number(), v.safeInteger());
const Keys = v.array(v.string());
const Amount = v.object({ dice: v.string(), bonus: Count });
const Lasts = v.object({ rounds: v.optional(Count), seconds: v.optional(Count), whileGiverIs: v.optional(v.string()) });

const to = v.picklist(["target", "self"]);
const thrown = v.optional(Thrown);
const ROLLED = { amount: Amount, thrown };

/** The results that a card keeps until it is applied: those that change a creature or a hit. */
export const CardResult = v.variant("kind", [
  v.object({
    kind: v.literal("damage"),
    to,
    ...ROLLED,
    type: v.string(),
    magic: v.boolean(),
    ignoreArmor: v.boolean(),
  }),
  v.object({ kind: v.literal("heal"), to, ...ROLLED, free: v.boolean() }),
  v.object({ kind: v.literal("pool"), to, ...ROLLED, pool: v.string(), way: v.picklist(["gain", "lose"]) }),
  v.object({ kind: v.literal("condition"), to, condition: v.string(), lasts: Lasts }),
  v.object({ kind: v.literal("endCondition"), to, conditions: Keys }),
  v.object({
    kind: v.literal("effect"),
    to,
    change: v.object({ key: v.string(), type: v.string(), value: v.string() }),
    lasts: Lasts,
  }),
  v.object({
    kind: v.literal("light"),
    to,
    bright: Count,
    dim: Count,
    ofItem: v.boolean(),
    fuel: v.string(),
    lasts: Lasts,
  }),
  /** A copy of one of the item's own Active Effects. */
  v.object({ kind: v.literal("itemEffect"), to, data: v.looseObject({ name: v.string() }) }),
  v.object({ kind: v.literal("extraDamage"), ...ROLLED, type: v.nullable(v.string()) }),
  v.object({ kind: v.literal("unarmedDice"), ...ROLLED }),
  v.object({
    kind: v.literal("lessDamage"),
    of: v.string(),
    by: v.union([Amount, v.picklist(["half", "immune"])]),
    thrown,
  }),
]);
export type CardResult = v.InferOutput<typeof CardResult>;

/** One use of an ability, with no formula left in it, so that a card outlasts a change to the item. */
export const Activation = v.object({
  /** The ability's key. Blank for bare damage or healing. */
  key: v.string(),
  name: v.string(),
  img: v.optional(v.string()),
  /** The UUID of its item. */
  origin: v.optional(v.string()),
  results: v.array(CardResult),
  /** What is left to the table, in words. */
  notes: v.optional(Keys),
  /** The test by which a target escapes, or with `half` takes half of the damage and nothing else. */
  resist: v.optional(Preset),
  half: v.optional(v.boolean()),
  /** The abilities that led to it, ending with itself. */
  chain: v.optional(Keys),
  /** What was paid, for one that is worked out again whenever the Successes of its test change. */
  points: v.optional(v.number()),
});
export type Activation = v.InferOutput<typeof Activation>;

/** One that the attacker or the defender has brought to a hit. */
export const HitActivation = v.object({
  ...Activation.entries,
  when: v.picklist(["onHit", "whenHit"]),
  spent: v.array(Spent),
  /** It cost nothing and was not chosen, so it counts only while its tags hold. */
  automatic: v.optional(v.boolean()),
  /** They do not hold now, or the result that it was chosen for is gone. It keeps its dice, in case Luck turns the result back. */
  lapsed: v.optional(v.boolean()),
});
export type HitActivation = v.InferOutput<typeof HitActivation>;

/** What only the action knows about a test or a hit, and abilities ask for. */
export const AbilityContext = v.object({
  tags: v.optional(v.array(v.picklist(PLAIN_TAGS))),
  defence: v.optional(v.string()),
  damageTypes: v.optional(Keys),
  /** The ids of the actor's items that take part. */
  items: v.optional(Keys),
  /** The UUID of the target, the attacker or the opponent. */
  other: v.optional(v.string()),
  /** The abilities that led to it. */
  chain: v.optional(Keys),
});
export type AbilityContext = v.InferOutput<typeof AbilityContext>;

export function amountIn(result: CardResult): v.InferOutput<typeof Amount> | undefined {
  if (result.kind === "lessDamage") return typeof result.by === "string" ? undefined : result.by;
  return "amount" in result ? result.amount : undefined;
}

export function thrownFor(result: CardResult): Thrown | undefined {
  return "thrown" in result ? result.thrown : undefined;
}

/** What a result's dice and bonus have come to. */
export function totalOf(result: CardResult): number {
  return Math.max((thrownFor(result)?.sum ?? 0) + (amountIn(result)?.bonus ?? 0), 0);
}

export function isUnthrown(result: CardResult): boolean {
  return Boolean(amountIn(result)?.dice) && !thrownFor(result);
}

export function resultsTo(whom: "target" | "self", results: readonly CardResult[]): CardResult[] {
  return results.filter((result) => "to" in result && result.to === whom);
}
