import { Row } from "../../rules/cards/state.ts";
import { verdictOf } from "../../rules/cards/verdicts.ts";
import { AGGRESSORS, type Aggressor, type Verdict } from "../../rules/tests/contest.ts";
import { choice, type ChoiceField } from "../fields.ts";
import { rollSchema, type RollSchema } from "./roll-card.ts";

type Schema = RollSchema & { aggressor: ChoiceField<Aggressor> };

/** One test against those of one or more opponents, with a row for each. */
export class ContestCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    return { ...rollSchema(Row), aggressor: choice(AGGRESSORS, "starter") };
  }

  get verdicts(): (Verdict | null)[] {
    return this.rows.map((row) => verdictOf(this, row, this.aggressor));
  }
}
