import { LIMITS } from "../../rules/limits.ts";
import {
  flag,
  json,
  list,
  nullableNumber,
  type FlagField,
  type JsonField,
  type ListField,
  type NullableNumberField,
} from "../fields.ts";
import { ITEM_PREFIXES } from "./item-schema.ts";
import { physicalSchema, type PhysicalSchema } from "./physical-schema.ts";

type ContainerSchema = PhysicalSchema & {
  /** In Bulk; null for no limit. */
  capacity: NullableNumberField;
  weightlessWorn: FlagField;
  /** What it holds, at any depth, while it is in the sidebar or a compendium. On an actor those are items. */
  contents: ListField<JsonField<object>>;
};

export class ContainerData extends foundry.abstract.TypeDataModel<ContainerSchema, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ITEM_PREFIXES;

  static override defineSchema(): ContainerSchema {
    return {
      ...physicalSchema(),
      capacity: nullableNumber(LIMITS.bulk),
      weightlessWorn: flag(),
      contents: list(json<object>()),
    };
  }
}
