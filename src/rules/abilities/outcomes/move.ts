import { WHENS } from "../events.ts";
import { flag, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** The card says how far. Moving the token is left to its owner. */
export const move = defineOutcome("move", {
  at: WHENS,
  whose: ["own"],
  fields: { distance: text("formula", "speed"), each: flag() },
  resolve: ({ distance, each }, { amount }) => ({ distance: Math.max(amount(distance, each).bonus, 0) }),
  contribute: ({ distance }) => ({ distance }),
  phrase: ({ distance }, { t }) => t("Ability.does.move", { distance }),
});
