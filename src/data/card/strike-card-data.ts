import * as v from "valibot";
import { judgeStrike, type StrikeResult } from "../../rules/combat/combat.ts";
import { own } from "../../rules/records.ts";
import { rulesetOf } from "../../settings.ts";
import { rollSchema, Row, sidesOf, type RollSchema, type RollState } from "./roll-card.ts";
import { Thrown } from "./test-schema.ts";

export const Attack = v.object({
  ...Row.entries,
  ranged: v.boolean(),
  dice: v.string(),
  /** Physical, if absent. */
  damageType: v.optional(v.string()),
  bonuses: v.array(v.object({ label: v.string(), value: v.number() })),
  /** Thrown at the first hit, and kept if Luck turns that into a miss and back. */
  damage: v.nullable(Thrown),
  /** The defender's Block Rating when it answered. */
  shield: v.number(),
  /** What a miss costs the target, in a game where it costs anything. */
  missDamage: v.optional(v.number()),
});
export type Attack = v.InferOutput<typeof Attack>;

export type StrikeState = RollState<Attack>;

/** One or more attacks, each a row. */
export class StrikeCardData extends foundry.abstract.TypeDataModel<RollSchema<Attack>, ChatMessage.Implementation> {
  static override defineSchema(): RollSchema<Attack> {
    return rollSchema(Attack);
  }

  get results(): (StrikeResult | null)[] {
    return this.rows.map((attack) => resultOf(this, attack));
  }
}

/** Null while it depends on a defence that is still to come. */
export function resultOf(state: RollState, attack: Row): StrikeResult | null {
  const [attacker, defender] = sidesOf(state, attack);
  const ruleset = rulesetOf(state.ruleset);
  if (!ruleset || !attacker?.test) return null;
  const blocks = own(ruleset.combat?.defences ?? {}, defender?.choice ?? "")?.blocks ?? false;
  const result = judgeStrike(ruleset.mechanic, attacker.test, defender?.test ?? null, blocks);
  return result === "miss" || defender?.choice !== null ? result : null;
}
