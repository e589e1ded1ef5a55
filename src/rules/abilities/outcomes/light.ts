import { durationOf, hiddenOfLasting, LASTING, lastingPhrase } from "../duration.ts";
import { WHENS } from "../events.ts";
import { flag, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/**
 * Lights a token, by metres. With `ofItem` the light stays with the item, like a torch's, and can be put out and
 * relit. Each filling then uses up one `fuel`, which is an item's name.
 */
export const light = defineOutcome("light", {
  at: WHENS,
  fields: {
    to: recipient(),
    bright: text("formula", "5"),
    dim: text("formula", "5"),
    ...LASTING,
    ofItem: flag(),
    fuel: text("text"),
  },
  hides: (outcome, ruleset) => [...hiddenOfLasting(outcome, ruleset), outcome.ofItem ? "concentration" : "fuel"],

  resolve(outcome, context) {
    const { to, ofItem, fuel, concentration } = outcome;
    const bright = Math.max(context.number(outcome.bright), 0);
    const dim = bright + Math.max(context.number(outcome.dim), 0);
    const lasts = durationOf({ ...outcome, concentration: concentration && !ofItem }, context);
    return { to, bright, dim, ofItem, fuel: fuel.trim(), lasts };
  },

  contribute: ({ bright, dim, ofItem, fuel, lasts }) => ({
    lasting: { light: { bright, dim }, lasts, ...(ofItem && { flame: { fuel } }) },
  }),
  phrase(outcome, words) {
    const { bright, dim, ofItem, fuel, concentration } = outcome;
    const { t, who, reaches } = words;
    const shed = t(`Ability.does.light.${ofItem ? "item" : reaches}`, { who });
    const timed = lastingPhrase(shed, { ...outcome, concentration: concentration && !ofItem }, words);
    const phrase = ofItem && fuel ? t("Ability.does.fuel", { phrase: timed, fuel }) : timed;
    return t("Ability.does.radius", { phrase, bright, dim });
  },
});
