import { LIMITS } from "../../rules/limits.ts";
import { CARRY_STATES, type Carry } from "../../rules/inventory/load.ts";
import { choice, number, text, type ChoiceField, type NumberField, type TextField } from "../fields.ts";
import { itemSchema, type ItemSchema } from "./item-schema.ts";

import fields = foundry.data.fields;

export const PHYSICAL_TYPES = ["weapon", "armor", "gear", "container"] as const;

export type PhysicalSchema = ItemSchema & {
  bulk: NumberField;
  quantity: NumberField;
  price: NumberField;
  container: fields.StringField<{ required: true; nullable: true; blank: false; initial: null }>;
  carry: ChoiceField<Carry>;
  /** Names the last transfer that changed this stack, in the same write as the change. */
  stamp: TextField;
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
    stamp: text(),
  };
}
