type Schema = Record<never, never>;

/** Greets a new world's GM. It says the same in every world, so it stores nothing. */
export class WelcomeCardData extends foundry.abstract.TypeDataModel<Schema, ChatMessage.Implementation> {
  static override defineSchema(): Schema {
    return {};
  }
}
