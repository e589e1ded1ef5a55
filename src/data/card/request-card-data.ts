import { hasPassed } from "../../rules/cards/verdicts.ts";
import {
  flag,
  list,
  nullableNumber,
  text,
  type FlagField,
  type ListField,
  type NullableNumberField,
  type TextField,
} from "../fields.ts";
import { groupSchema, type GroupSchema } from "./roll-card.ts";

type RequestSchema = GroupSchema & {
  goal: NullableNumberField;
  attempts: NullableNumberField;
  rivals: ListField<TextField>;
  help: FlagField;
};

/** One test for several actors, which their players roll, or the GM does for all. */
export class RequestCardData extends foundry.abstract.TypeDataModel<RequestSchema, ChatMessage.Implementation> {
  static override defineSchema(): RequestSchema {
    return { ...groupSchema(), goal: nullableNumber(), attempts: nullableNumber(), rivals: list(text()), help: flag() };
  }

  /** Whether each side passed; null until it has rolled. */
  get results(): (boolean | null)[] {
    return this.sides.map((side) => hasPassed(side) ?? null);
  }
}
