import { flag, type FlagField } from "../fields.ts";
import { ITEM_PREFIXES } from "./item-schema.ts";
import { physicalSchema, type PhysicalSchema } from "./physical-schema.ts";
import { migrateUse } from "./migrate-use.ts";

type GearSchema = PhysicalSchema & { spelltome: FlagField };

export class GearData extends foundry.abstract.TypeDataModel<GearSchema, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ITEM_PREFIXES;

  static override defineSchema(): GearSchema {
    return { ...physicalSchema(), spelltome: flag() };
  }

  static override migrateData(source: Record<string, unknown>): Record<string, unknown> {
    migrateUse(source, "gear");
    return super.migrateData(source);
  }
}
