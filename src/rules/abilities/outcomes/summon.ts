import { clamp } from "../../limits.ts";
import { durationOf, hiddenOfLasting, LASTING, lastingPhrase } from "../duration.ts";
import { WHENS } from "../events.ts";
import { option, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

export const SUMMONS_LIMIT = 12;

/** An effect on its user, for as long as which tokens of one of the world's NPCs stand on the user's scene. */
export const summon = defineOutcome("summon", {
  at: WHENS,
  fields: { to: option("self", "target"), creature: text("text", "Wolf"), count: text("formula", "1"), ...LASTING },
  hides: (outcome, ruleset) => ["to", ...hiddenOfLasting(outcome, ruleset)],
  resolve: (outcome, context) => ({
    to: outcome.to,
    summons: { name: outcome.creature.trim(), count: clamp(context.number(outcome.count), 0, SUMMONS_LIMIT) },
    lasts: durationOf(outcome, context),
  }),
  contribute: ({ summons, lasts }) => (summons.count > 0 ? { lasting: { summons, lasts } } : {}),
  phrase(outcome, words) {
    const { creature: name, count } = outcome;
    const called = count === "1" ? name : words.t("Ability.item.counted", { count, name });
    return lastingPhrase(
      words.t(`Ability.does.${words.area?.shape === "circle" ? "summonThere" : "summon"}`, { called }),
      outcome,
      words,
    );
  },
});
