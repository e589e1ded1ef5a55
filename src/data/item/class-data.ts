import { flag, record, type FlagField, type RecordField } from "../fields.ts";
import { ITEM_PREFIXES } from "./item-schema.ts";
import { originSchema, type OriginSchema } from "./origin.ts";

type ClassSchema = OriginSchema & {
  /** The numbers that it trains, such as defences. */
  trained: RecordField<FlagField>;
};

export class ClassData extends foundry.abstract.TypeDataModel<ClassSchema, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ITEM_PREFIXES;

  static override defineSchema(): ClassSchema {
    return { ...originSchema(), trained: record(flag()) };
  }
}
