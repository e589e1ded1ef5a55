import { CARRY_STATES, type Carry } from "../../rules/inventory/load.ts";
import { LIMITS } from "../../rules/limits.ts";
import { choice, number, type ChoiceField, type NumberField } from "../fields.ts";
import { itemSchema, type ItemSchema } from "./item-schema.ts";

import fields = foundry.data.fields;

export const PHYSICAL_TYPES = ["weapon", "armor", "gear", "container"] as const;

export type PhysicalSchema = ItemSchema & {
  bulk: NumberField;
  quantity: NumberField;
  price: NumberField;
  container: fields.StringField<{ required: true; nullable: true; blank: false; initial: null }>;
  carry: ChoiceField<Carry>;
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
    stamp: new fields.StringField({ required: false }),
  };
}
