import { json, list, text, type JsonField, type ListField, type TextField } from "../fields.ts";
import { rollSchema, type RollState, type RollSchema } from "./roll-card.ts";
import type { Skipped } from "./card-changes.ts";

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
  return { ...rollSchema(), note: text(), skipped: list(json<Skipped>()), unseen: list(text()) };
}
