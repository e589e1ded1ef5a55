import type { Armor } from "../../rules/combat/damage.ts";
import { LIMITS } from "../../rules/limits.ts";
import { choice, flag, number, type ChoiceField, type FlagField, type NumberField } from "../fields.ts";
import { ITEM_PREFIXES } from "./item-schema.ts";
import { physicalSchema, type PhysicalSchema } from "./physical-schema.ts";

const ARMOR_KINDS = ["light", "heavy", "shield"] as const;

type ArmorSchema = PhysicalSchema & {
  kind: ChoiceField<(typeof ARMOR_KINDS)[number]>;
  /** Armor Rating, or a shield's Block Rating. */
  rating: NumberField;
  wards: FlagField;
  damaged: NumberField;
  /** A part of the body, which is never loot. */
  natural: FlagField;
};

export class ArmorData extends foundry.abstract.TypeDataModel<ArmorSchema, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ITEM_PREFIXES;

  static override defineSchema(): ArmorSchema {
    return {
      ...physicalSchema(),
      kind: choice(ARMOR_KINDS, "light"),
      rating: number(1, LIMITS.amount),
      wards: flag(),
      damaged: number(0, LIMITS.amount),
      natural: flag(),
    };
  }

  get protection(): Armor {
    return { rating: Math.max(this.rating - this.damaged, 0), wards: this.wards };
  }
}
