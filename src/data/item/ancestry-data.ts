import { LIMITS } from "../../rules/limits.ts";
import { number, record, text, type NumberField, type RecordField, type TextField } from "../fields.ts";
import { ITEM_PREFIXES } from "./item-schema.ts";
import { originSchema, type OriginSchema } from "./origin.ts";

type AncestrySchema = OriginSchema & {
  size: TextField;
  /** Added to the scores, which stay as stored: removing an ancestry never costs a bought point. */
  offsets: RecordField<NumberField>;
};

export class AncestryData extends foundry.abstract.TypeDataModel<AncestrySchema, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ITEM_PREFIXES;

  static override defineSchema(): AncestrySchema {
    return { ...originSchema(), size: text(), offsets: record(number(0, LIMITS.modifier)) };
  }
}
