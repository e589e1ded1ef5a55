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
import { hasPassed } from "./roll-card.ts";
import { groupSchema, type GroupSchema, type GroupState } from "./group-card.ts";

export interface RequestState extends GroupState {
  /** The Successes that a long task takes. Each of its attempts is a side. Null for a single test. */
  goal: number | null;
  /** How many each actor may make. */
  attempts: number | null;
  /** The actors on the second side of a race. */
  rivals: string[];
  /** Whether one may give up an answer to help another's. */
  help: boolean;
}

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
    return this.sides.map((side) => hasPassed(this, side) ?? null);
  }
}
