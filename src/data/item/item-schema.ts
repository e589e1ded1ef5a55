import { flag, richText, text, type FlagField, type RichTextField, type TextField } from "../fields.ts";

/** A field that has a label under this prefix's `FIELDS` is on the item sheet. */
export const ITEM_PREFIXES = ["REALMSPIRE.Item"];

export type ItemSchema = {
  description: RichTextField;
  /** Names what an item is, whatever it is called: kits and ammunition look for it. */
  identifier: TextField;
  /** Its figures are ours, not the game's. */
  starter: FlagField;
};

export function itemSchema(): ItemSchema {
  return { description: richText(), identifier: text(), starter: flag() };
}
