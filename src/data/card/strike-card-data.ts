import { Attack } from "../../rules/cards/state.ts";
import { resultOf } from "../../rules/cards/verdicts.ts";
import type { StrikeResult } from "../../rules/combat/combat.ts";
import { rollSchema, type RollSchema } from "./roll-card.ts";

/** One or more attacks, each a row. */
export class StrikeCardData extends foundry.abstract.TypeDataModel<RollSchema<Attack>, ChatMessage.Implementation> {
  static override defineSchema(): RollSchema<Attack> {
    return rollSchema(Attack);
  }

  get results(): (StrikeResult | null)[] {
    return this.rows.map((attack) => resultOf(this, attack));
  }
}
