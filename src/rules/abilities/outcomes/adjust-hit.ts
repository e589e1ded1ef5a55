import { LIMITS } from "../../limits.ts";
import { option, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Changes how the hit at hand is worked out: its own dice are thrown twice, or it passes all or some of the armor. */
export const adjustHit = defineOutcome("adjustHit", {
  at: ["onHit"],
  fields: { how: option("twice", "bypass", "pierce"), points: text("formula", "2") },
  hides: ({ how }) => [how !== "pierce" && "points"],
  resolve: ({ how, points }, { number }) => ({
    how,
    points: how === "pierce" ? Math.max(number(points), 0) : LIMITS.amount.max,
  }),
  contribute: ({ how, points }) => (how === "twice" ? { rollsTwice: true } : { pierce: points }),
  phrase: ({ how, points }, { t }) => t(`Ability.does.adjustHit.${how}`, { points }),
});
