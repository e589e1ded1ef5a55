import type { AbilitySource } from "../../rules/abilities/ability.ts";
import { LIMITS } from "../../rules/limits.ts";
import {
  flag,
  json,
  list,
  number,
  record,
  richText,
  tags,
  text,
  type FlagField,
  type JsonField,
  type ListField,
  type NumberField,
  type RecordField,
  type RichTextField,
  type TagsField,
  type TextField,
} from "../fields.ts";

/** A field that has a label under this prefix's `FIELDS` is on the item sheet. */
export const ITEM_PREFIXES = ["REALMSPIRE.Item"];

export type ItemSchema = {
  description: RichTextField;
  /** Names what an item is, whatever it is called: kits, ammunition, perks and pasted lists look for it. */
  identifier: TextField;
  tags: TagsField;
  /** Its own number, which its formulas name as `X`. It is 1 if absent. */
  x: foundry.data.fields.NumberField<{ required: false }>;
  /** Marks an item whose numbers are this system's defaults, not the game's official ones. */
  starter: FlagField;
  /** Written whole, and read through `storedAbilities`, which checks each and fills in what it leaves out. */
  abilities: ListField<JsonField<AbilitySource>>;
  /**
   * The uses that are spent over the whole stack, by ability id. They are kept apart from the abilities, so that play
   * and an edit never write over each other.
   */
  usesSpent: RecordField<NumberField>;
};

export function itemSchema(): ItemSchema {
  return {
    description: richText(),
    identifier: text(),
    tags: tags(),
    x: new foundry.data.fields.NumberField({ required: false, integer: true, ...LIMITS.amount }),
    starter: flag(),
    abilities: list(json<AbilitySource>()),
    usesSpent: record(number(0, LIMITS.amount)),
  };
}
