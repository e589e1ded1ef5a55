import { PHYSICAL } from "../../rules/combat/hit.ts";
import { LIMITS } from "../../rules/limits.ts";
import {
  choice,
  flag,
  group,
  nullableNumber,
  number,
  text,
  textOf,
  type ChoiceField,
  type FlagField,
  type NullableNumberField,
  type NumberField,
  type TextField,
} from "../fields.ts";
import { ITEM_PREFIXES } from "./item-schema.ts";
import { physicalSchema, type PhysicalSchema } from "./physical-schema.ts";

const HANDS = ["one", "versatile", "two"] as const;

type WeaponSchema = PhysicalSchema & {
  damage: TextField;
  twoHandedDamage: TextField;
  damageType: TextField;
  hands: ChoiceField<(typeof HANDS)[number]>;
  ranged: FlagField;
  reach: NumberField;
  range: foundry.data.fields.SchemaField<{ normal: NumberField; long: NumberField }>;
  /** The identifier of the gear that each shot uses up, if any. */
  ammunition: TextField;
  damaged: NumberField;
  /** A part of the body, which is never loot. */
  natural: FlagField;
  /** The skill or attribute that it attacks with, and the defence that it targets; blank for the game's usual one. */
  skill: TextField;
  against: TextField;
  missDamage: NullableNumberField;
};

export class WeaponData extends foundry.abstract.TypeDataModel<WeaponSchema, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ITEM_PREFIXES;

  static override defineSchema(): WeaponSchema {
    return {
      ...physicalSchema(),
      damage: textOf("dice", "1d6"),
      damageType: textOf("damageType", PHYSICAL),
      hands: choice(HANDS, "one"),
      twoHandedDamage: textOf("dice"),
      ranged: flag(),
      reach: number(1, LIMITS.amount),
      range: group({ normal: number(0, LIMITS.amount), long: number(0, LIMITS.amount) }),
      ammunition: text(),
      damaged: number(0, LIMITS.amount),
      natural: flag(),
      skill: textOf("skill"),
      against: textOf("defence"),
      missDamage: nullableNumber(LIMITS.amount),
    };
  }
}
