import { eventRule, WHENS } from "../events.ts";
import { flag, option, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Moves a token away from the ability's user or from where its area starts, or toward there, until a wall. */
export const push = defineOutcome("push", {
  at: WHENS.filter((when) => eventRule(when).other !== null),
  fields: { to: recipient(), way: option("away", "toward"), distance: text("formula", "2"), each: flag() },
  // Nobody can be pushed away from themselves.
  hides: () => ["to"],
  resolve: ({ to, way, distance, each }, { amount }) => ({
    to,
    way,
    metres: Math.max(amount(distance, each).bonus, 0),
  }),
  contribute: ({ way, metres }) => ({ push: way === "away" ? metres : 0 - metres }),
  harms: () => true,
  phrase: ({ way, distance }, { t, who }) => t(`Ability.does.push.${way}`, { distance, who }),
});
