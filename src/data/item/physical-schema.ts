import { CARRY_STATES, type Carry } from "../../rules/inventory/load.ts";
import { LIMITS } from "../../rules/limits.ts";
import {
  choice,
  flag,
  group,
  number,
  richText,
  text,
  type ChoiceField,
  type FlagField,
  type NumberField,
  type RichTextField,
  type TextField,
} from "../fields.ts";
import { itemSchema, type ItemSchema } from "./item-schema.ts";

import fields = foundry.data.fields;

export const PHYSICAL_TYPES = ["weapon", "armor", "gear", "container"] as const;

export type PhysicalSchema = ItemSchema & {
  bulk: NumberField;
  quantity: NumberField;
  price: NumberField;
  container: fields.StringField<{ required: true; nullable: true; blank: false; initial: null }>;
  carry: ChoiceField<Carry>;
  /** While this is false, the item is prepared with what `unidentified` holds. See `disguise.ts`. */
  identified: FlagField;
  unidentified: fields.SchemaField<{ name: TextField; img: TextField; description: RichTextField; price: NumberField }>;
  cursed: FlagField;
  /** Format 1 marked a stack with its last transfer. The migration reads that to finish one that was cut off. */
  stamp: fields.StringField<{ required: false }>;
};

/** Anything that has Bulk. */
export function physicalSchema(): PhysicalSchema {
  return {
    ...itemSchema(),
    bulk: number(1, LIMITS.bulk),
    quantity: number(1, LIMITS.quantity),
    price: number(0, LIMITS.money),
    container: new fields.StringField({ required: true, nullable: true, blank: false, initial: null }),
    carry: choice(CARRY_STATES, "carried"),
    identified: flag(true),
    unidentified: group({ name: text(), img: text(), description: richText(), price: number(0, LIMITS.money) }),
    cursed: flag(),
    stamp: new fields.StringField({ required: false }),
  };
}
