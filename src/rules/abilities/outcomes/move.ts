import { flag, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";
import { WHENS } from "../situation.ts";

/** The card says how far. Moving the token is left to its owner. */
export const move = defineOutcome("move", {
  at: WHENS,
  fields: { distance: text("formula", "speed"), each: flag() },
  resolve: ({ distance, each }, { amount }) => ({ distance: Math.max(amount(distance, each).bonus, 0) }),
  phrase: ({ distance }, { t }) => t("Ability.does.move", { distance }),
});
