import { text, type TextField } from "../fields.ts";

type Schema = { description: TextField };

export class WelcomeCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    return { description: text() };
  }
}
