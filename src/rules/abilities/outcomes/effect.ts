import { ATTACKERS_KEY, DAMAGE_TAKEN_PREFIX, IMMUNITY_PREFIX, readEffectWord } from "../../creature/effect-keys.ts";
import { labelOf } from "../choices.ts";
import { durationOf, hiddenOfLasting, LASTING, lastingPhrase } from "../duration.ts";
import { WHENS } from "../events.ts";
import { key, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";
import { withSign } from "../words.ts";

/** An Active Effect with one change. A formula is worked out now, from the giver's numbers. */
export const effect = defineOutcome("effect", {
  at: WHENS,
  fields: { to: recipient(), key: key("effects", "system.adjust.armor"), value: text("effectValue", "2"), ...LASTING },
  hides: (outcome, ruleset) => [
    ...hiddenOfLasting(outcome, ruleset),
    outcome.key.startsWith(IMMUNITY_PREFIX) && "value",
  ],

  resolve: (outcome, context) => ({
    to: outcome.to,
    change: {
      key: outcome.key,
      type: outcome.key.startsWith("system.") ? "add" : "custom",
      value: readEffectWord(outcome.key, outcome.value) ?? `${context.number(outcome.value)}`,
    },
    lasts: durationOf(outcome, context),
  }),

  contribute: ({ change, lasts }) => ({ lasting: { changes: [change], lasts } }),
  harms({ key: target, value }) {
    const word = readEffectWord(target, value);
    if (target === ATTACKERS_KEY) return word ? word !== "bane" : !value.trim().startsWith("-");
    if (word) return word === "bane" || word === "double";
    return value.trim().startsWith("-") !== target.startsWith(DAMAGE_TAKEN_PREFIX);
  },

  phrase(outcome, words) {
    const { t, term, who } = words;
    const word = readEffectWord(outcome.key, outcome.value);
    const isGuard = word === "half" || word === "double" || word === "immune";
    const value = word ? (isGuard ? t(`Ability.option.${word}`) : term(`modifier.${word}`)) : withSign(outcome.value);
    const phrase = t("Ability.does.effect", { value, name: labelOf("effects", outcome.key, words), who });
    return lastingPhrase(phrase, outcome, words);
  },
});
