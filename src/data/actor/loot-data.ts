import { text, type TextField } from "../fields.ts";

type Schema = { description: TextField };

export class LootData extends foundry.abstract.TypeDataModel<Schema, Actor.Implementation> {
  static override defineSchema(): Schema {
    return { description: text() };
  }
}
