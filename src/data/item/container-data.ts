import { flag, nullableNumber, type FlagField, type NullableNumberField } from "../fields.ts";
import { physicalSchema, type PhysicalSchema } from "./physical-schema.ts";

type ContainerSchema = PhysicalSchema & {
  /** In Bulk; null for no limit. */
  capacity: NullableNumberField;
  weightlessWorn: FlagField;
};

export class ContainerData extends foundry.abstract.TypeDataModel<ContainerSchema, Item.Implementation> {
  static override defineSchema(): ContainerSchema {
    return { ...physicalSchema(), capacity: nullableNumber(), weightlessWorn: flag() };
  }
}
