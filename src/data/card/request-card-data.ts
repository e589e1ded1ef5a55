import { hasPassed } from "./roll-card.ts";
import { groupSchema, type GroupSchema } from "./group-card.ts";

/** One test for several actors, which their players roll, or the GM does for all. */
export class RequestCardData extends foundry.abstract.TypeDataModel<GroupSchema, ChatMessage.Implementation> {
  static override defineSchema(): GroupSchema {
    return groupSchema();
  }

  /** Whether each side passed; null until it has rolled. */
  get results(): (boolean | null)[] {
    return this.sides.map((side) => hasPassed(this, side) ?? null);
  }
}
