import { checked, list, text, type JsonField, type ListField, type TextField } from "../fields.ts";
import { Skipped } from "./card-changes.ts";
import { rollSchema, Row, type RollSchema, type RollState } from "./roll-card.ts";

/** What a GM puts to several actors: a side for each, and no rows. */
export interface GroupState extends RollState {
  note: string;
  skipped: Skipped[];
  /** The actors whose tokens were hidden. Players are not shown their sides. */
  unseen: string[];
}

export type GroupSchema = RollSchema & {
  note: TextField;
  skipped: ListField<JsonField<Skipped>>;
  unseen: ListField<TextField>;
};

export function groupSchema(): GroupSchema {
  return { ...rollSchema(Row), note: text(), skipped: list(checked(Skipped)), unseen: list(text()) };
}
