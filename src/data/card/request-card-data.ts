import { hasPassed } from "../../rules/cards/verdicts.ts";
import {
  checkedText,
  flag,
  list,
  nullableNumber,
  record,
  text,
  type FlagField,
  type ListField,
  type NullableNumberField,
  type RecordField,
  type TextField,
} from "../fields.ts";
import { allSides, ClosedAttempt, type StoredSides } from "./closed-attempts.ts";
import { groupSchema, type GroupSchema } from "./roll-card.ts";

type RequestSchema = GroupSchema & {
  goal: NullableNumberField;
  attempts: NullableNumberField;
  rivals: ListField<TextField>;
  help: FlagField;
  closedAttempts: RecordField<TextField>;
};

/** One test for several actors, which their players roll, or the GM does for all. */
export class RequestCardData extends foundry.abstract.TypeDataModel<RequestSchema, ChatMessage.Implementation> {
  static override defineSchema(): RequestSchema {
    return {
      ...groupSchema(),
      goal: nullableNumber(),
      attempts: nullableNumber(),
      rivals: list(text()),
      help: flag(),
      closedAttempts: record(checkedText(ClosedAttempt)),
    };
  }

  override prepareBaseData(): void {
    // Preparing twice must not add them twice.
    this.sides = allSides(this._source as StoredSides);
  }

  /** Whether each side passed; null until it has rolled. */
  get results(): (boolean | null)[] {
    return this.sides.map((side) => hasPassed(side) ?? null);
  }
}
