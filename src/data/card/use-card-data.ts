import * as v from "valibot";
import { Activation } from "../../rules/cards/activation.ts";
import { OpenEvent, Row } from "../../rules/cards/state.ts";
import { PlacedArea } from "../../rules/map/placed-area.ts";
import {
  checked,
  flag,
  nullableNumber,
  optional,
  text,
  type FlagField,
  type JsonField,
  type NullableNumberField,
  type OptionalJsonField,
  type TextField,
} from "../fields.ts";
import { rollSchema, type RollSchema } from "./roll-card.ts";

type Schema = RollSchema & {
  activation: JsonField<Activation>;
  against: TextField;
  usualDc: NullableNumberField;
  isTriggered: FlagField;
  event: OptionalJsonField<OpenEvent>;
  area: OptionalJsonField<PlacedArea>;
  key: TextField;
};

/** An ability, or bare damage or healing. The first side is its user, and each target has a row. */
export class UseCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    return {
      ...rollSchema(Row),
      // Foundry may validate just the part of a record that an update changes.
      activation: checked(v.partial(Activation)) as JsonField<Activation>,
      against: text(),
      usualDc: nullableNumber(),
      isTriggered: flag(),
      event: optional(OpenEvent),
      area: optional(PlacedArea),
      key: text(),
    };
  }
}
