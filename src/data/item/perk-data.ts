import { flag, group, number, text, textOf, type FlagField, type NumberField, type TextField } from "../fields.ts";
import { ITEM_PREFIXES, itemSchema, type ItemSchema } from "./item-schema.ts";

export const PERK_RANKS = { min: 1, max: 5 };

type PerkSchema = ItemSchema & {
  rank: NumberField;
  /** A skill's key with the rank needed in it, and another perk's identifier or name. A purchase checks these. */
  requires: foundry.data.fields.SchemaField<{ skill: TextField; rank: NumberField; perk: TextField }>;
  /** Whatever else it needs, for the table to judge. */
  needs: TextField;
  /** May be taken once for each rank in the required skill. */
  repeats: FlagField;
  /** Whoever adds it to an actor is asked for the type of damage that its one effect is about. */
  asksType: foundry.data.fields.BooleanField<{ required: false; initial: undefined }>;
  /** The id of the actor's ancestry or class that brought it, and which of its features it is. */
  grantedBy: foundry.data.fields.SchemaField<{ origin: TextField; feature: TextField }>;
};

export class PerkData extends foundry.abstract.TypeDataModel<PerkSchema, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ITEM_PREFIXES;

  static override defineSchema(): PerkSchema {
    return {
      ...itemSchema(),
      rank: number(1, PERK_RANKS),
      requires: group({ skill: textOf("skill"), rank: number(1, PERK_RANKS), perk: text() }),
      needs: text(),
      repeats: flag(),
      asksType: new foundry.data.fields.BooleanField({ required: false, initial: undefined }),
      grantedBy: group({ origin: text(), feature: text() }),
    };
  }
}
