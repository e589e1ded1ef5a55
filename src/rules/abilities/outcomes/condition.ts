import { hasValue, mostOf } from "../../creature/creature.ts";
import { own } from "../../records.ts";
import { durationOf, hiddenOfLasting, LASTING, lastingPhrase } from "../duration.ts";
import { WHENS } from "../events.ts";
import { key, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

export const condition = defineOutcome("condition", {
  at: WHENS,
  fields: { to: recipient(), condition: key("conditions"), amount: text("amount", "1"), ...LASTING },
  hides: (outcome, ruleset) => [
    ...hiddenOfLasting(outcome, ruleset),
    !hasValue(ruleset, outcome.condition) && "amount",
  ],
  resolve: (outcome, context) => ({
    to: outcome.to,
    condition: outcome.condition,
    ...(hasValue(context.ruleset, outcome.condition) && { amount: context.amount(outcome.amount) }),
    lasts: durationOf(outcome, context),
  }),

  contribute({ condition: name, amount, lasts }, value) {
    if (amount && value === 0) return {};
    if (Object.keys(lasts).length > 0) return { lasting: { statuses: [name], lasts, ...(amount && { value }) } };
    return { change: amount ? { kind: "shift", values: { [name]: value } } : { kind: "shift", add: [name] } };
  },
  reads: (outcome, ruleset) => [
    `${hasValue(ruleset, outcome.condition) ? "number" : "condition"}:${outcome.condition}`,
  ],
  /** One with a duration may outlast the one that is there. */
  isUseful: ({ condition: name }, { recipient: receiver }, { duration }) =>
    !receiver ||
    (!!own(receiver.ruleset.conditions, name) &&
      (duration !== "" || receiver.conditionValue(name) < mostOf(receiver.ruleset, name))),

  harms: (outcome, ruleset) => !own(ruleset.conditions, outcome.condition)?.helps,

  phrase(outcome, words) {
    const { t, term, who } = words;
    const blanks = { condition: term(`condition.${outcome.condition}`), amount: outcome.amount, who };
    const plain = own(words.ruleset.conditions, outcome.condition)?.helps ? "goodCondition" : "condition";
    const phrase = t(`Ability.does.${hasValue(words.ruleset, outcome.condition) ? "conditionValue" : plain}`, blanks);
    return lastingPhrase(phrase, outcome, words);
  },
});
