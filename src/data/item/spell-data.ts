import { LIMITS } from "../../rules/limits.ts";
import { flag, number, type FlagField, type NumberField } from "../fields.ts";
import { ITEM_PREFIXES, itemSchema, type ItemSchema } from "./item-schema.ts";
import { migrateUse } from "./migrate-use.ts";
import { useField, type UseField } from "./use-field.ts";

type SpellSchema = ItemSchema & { cost: NumberField; memorised: FlagField; use: UseField };

export class SpellData extends foundry.abstract.TypeDataModel<SpellSchema, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ITEM_PREFIXES;

  static override defineSchema(): SpellSchema {
    return {
      ...itemSchema(),
      cost: number(1, LIMITS.amount),
      memorised: flag(true),
      use: useField({ magic: true }),
    };
  }

  static override migrateData(source: Record<string, unknown>): Record<string, unknown> {
    migrateUse(source, "spell");
    return super.migrateData(source);
  }
}
