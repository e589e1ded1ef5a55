import { number, type NumberField } from "../fields.ts";
import { groupSchema, type GroupSchema } from "./roll-card.ts";

type Schema = GroupSchema & { points: NumberField };

/** The GM's offer to avert a catastrophe for points of a score, which each side accepts or declines. */
export class OfferCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    return { ...groupSchema(), points: number(1) };
  }
}
