import { own } from "../../records.ts";
import { durationOf, hiddenOfLasting, LASTING, lastingPhrase } from "../duration.ts";
import { WHENS } from "../events.ts";
import { key, recipient } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

export const condition = defineOutcome("condition", {
  at: WHENS,
  fields: { to: recipient(), condition: key("conditions"), ...LASTING },
  hides: hiddenOfLasting,
  resolve: (outcome, context) => ({
    to: outcome.to,
    condition: outcome.condition,
    lasts: durationOf(outcome, context),
  }),

  contribute: ({ condition: name, lasts }) =>
    Object.keys(lasts).length === 0
      ? { change: { kind: "shift", add: [name] } }
      : { lasting: { statuses: [name], lasts } },
  reads: (outcome) => [`condition:${outcome.condition}`],
  /** One with a duration may outlast the one that is there. */
  isUseful: ({ condition: name }, { recipient: receiver }, { duration }) =>
    !receiver || (!!own(receiver.ruleset.conditions, name) && (duration !== "" || !receiver.conditions.has(name))),

  harms: () => true,

  phrase(outcome, words) {
    const { t, term, who } = words;
    const phrase = t("Ability.does.condition", { condition: term(`condition.${outcome.condition}`), who });
    return lastingPhrase(phrase, outcome, words);
  },
});
