import { flag, type FlagField } from "../fields.ts";
import { ITEM_PREFIXES, itemSchema, type ItemSchema } from "./item-schema.ts";
import { migrateUse } from "./migrate-use.ts";

type SpellSchema = ItemSchema & { memorised: FlagField };

export class SpellData extends foundry.abstract.TypeDataModel<SpellSchema, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ITEM_PREFIXES;

  static override defineSchema(): SpellSchema {
    return { ...itemSchema(), memorised: flag(true) };
  }

  static override migrateData(source: Record<string, unknown>): Record<string, unknown> {
    migrateUse(source, "spell");
    return super.migrateData(source);
  }
}
