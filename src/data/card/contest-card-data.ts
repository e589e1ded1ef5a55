import { AGGRESSORS, judgeContest, type Aggressor, type Verdict } from "../../rules/tests/contest.ts";
import { rulesetOf } from "../../settings.ts";
import { choice, type ChoiceField } from "../fields.ts";
import { rollSchema, Row, sidesOf, type RollSchema, type RollState } from "./roll-card.ts";

export interface ContestState extends RollState {
  aggressor: Aggressor;
}

type Schema = RollSchema & { aggressor: ChoiceField<Aggressor> };

/** One test against those of one or more opponents, with a row for each. */
export class ContestCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    return { ...rollSchema(Row), aggressor: choice(AGGRESSORS, "starter") };
  }

  get verdicts(): (Verdict | null)[] {
    return this.rows.map((row) => verdictOf(this, row));
  }
}

/** Null until both sides have rolled. */
export function verdictOf(state: ContestState, row: Row): Verdict | null {
  const [starter, opponent] = sidesOf(state, row);
  const ruleset = rulesetOf(state.ruleset);
  if (!ruleset || !starter?.test || !opponent?.test) return null;
  return judgeContest(ruleset.mechanic, starter.test, opponent.test, state.aggressor);
}
