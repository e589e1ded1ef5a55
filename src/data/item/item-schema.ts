import { flag, richText, text, type FlagField, type RichTextField, type TextField } from "../fields.ts";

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
