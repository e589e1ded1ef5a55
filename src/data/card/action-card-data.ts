import { json, list, text, type JsonField, type ListField, type TextField } from "../fields.ts";
import type { Entry } from "./ledger.ts";

type ActionCardSchema = {
  ruleset: TextField;
  /** The game's term for what was done, such as `rest.long` or `use.march`. */
  action: TextField;
  note: TextField;
  changes: ListField<JsonField<Entry>>;
};

/** Something done without dice: a rest, a march, a new game session. */
export class ActionCardData extends foundry.abstract.TypeDataModel<ActionCardSchema, ChatMessage.Implementation> {
  static override defineSchema(): ActionCardSchema {
    return { ruleset: text(), action: text(), note: text(), changes: list(json<Entry>()) };
  }
}
