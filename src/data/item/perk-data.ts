import { number, text, type NumberField, type TextField } from "../fields.ts";
import { itemSchema, type ItemSchema } from "./item-schema.ts";

export const PERK_RANKS = { min: 1, max: 5 };

type PerkSchema = ItemSchema & { rank: NumberField; needs: TextField };

export class PerkData extends foundry.abstract.TypeDataModel<PerkSchema, Item.Implementation> {
  static override defineSchema(): PerkSchema {
    return { ...itemSchema(), rank: number(1, PERK_RANKS), needs: text() };
  }
}
