import { flag, type FlagField } from "../fields.ts";
import { ITEM_PREFIXES } from "./item-schema.ts";
import { physicalSchema, type PhysicalSchema } from "./physical-schema.ts";
import { migrateUse } from "./migrate-use.ts";
import { useField, type UseField } from "./use-field.ts";

type GearSchema = PhysicalSchema & { consumable: FlagField; spelltome: FlagField; use: UseField };

export class GearData extends foundry.abstract.TypeDataModel<GearSchema, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ITEM_PREFIXES;

  static override defineSchema(): GearSchema {
    return { ...physicalSchema(), consumable: flag(), spelltome: flag(), use: useField({ magic: false }) };
  }

  static override migrateData(source: Record<string, unknown>): Record<string, unknown> {
    migrateUse(source, "gear");
    return super.migrateData(source);
  }
}
