import type { Thrown } from "../../dice/damage-roll.ts";
import { judgeStrike, type StrikeResult } from "../../rules/combat/combat.ts";
import { own } from "../../rules/records.ts";
import { rulesetOf } from "../../settings.ts";
import { rollSchema, sidesOf, type RollState, type RollSchema, type Row } from "./roll-card.ts";

export interface Attack extends Row {
  ranged: boolean;
  dice: string;
  bonuses: { label: string; value: number }[];
  /** Thrown at the first hit, and kept if Luck turns that into a miss and back. */
  damage: Thrown | null;
  /** The dice of a Power Strike, once it is paid for. */
  powerDice: string | null;
  powerDamage: Thrown | null;
  /** The defender's Block Rating when it answered. */
  shield: number;
  /** What a miss costs the target, in a game where it costs anything. */
  missDamage?: number;
}

export type StrikeState = RollState<Attack>;

/** One or more attacks, each a row. */
export class StrikeCardData extends foundry.abstract.TypeDataModel<RollSchema<Attack>, ChatMessage.Implementation> {
  static override defineSchema(): RollSchema<Attack> {
    return rollSchema<Attack>();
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
