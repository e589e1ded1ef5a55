import { eventRule, WHENS } from "../events.ts";
import { flag, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Moves a token away from the ability's user, or from where its area starts, until a wall. */
export const push = defineOutcome("push", {
  at: WHENS.filter((when) => eventRule(when).other !== null),
  fields: { to: recipient(), distance: text("formula", "2"), each: flag() },
  // Nobody can be pushed away from themselves.
  hides: () => ["to"],
  resolve: ({ to, distance, each }, { amount }) => ({ to, metres: Math.max(amount(distance, each).bonus, 0) }),
  contribute: ({ metres }) => ({ push: metres }),
  harms: () => true,
  phrase: ({ distance }, { t, who }) => t("Ability.does.push", { distance, who }),
});
