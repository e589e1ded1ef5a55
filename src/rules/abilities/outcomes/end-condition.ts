import { hasValue } from "../../creature/creature.ts";
import { WHENS } from "../events.ts";
import { keys, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Ends each of these that the recipient has, or lowers its value by an amount. One that follows from Health or load stays. */
export const endCondition = defineOutcome("endCondition", {
  at: WHENS,
  fields: { to: recipient(), conditions: keys("conditions"), amount: text("amount") },
  hides: ({ conditions, amount }, ruleset) => [
    !amount && !conditions.some((key) => hasValue(ruleset, key)) && "amount",
  ],
  resolve: ({ to, conditions, amount }, context) => ({
    to,
    conditions,
    ...(amount && { amount: context.amount(amount) }),
  }),
  contribute: ({ conditions, amount }, total) => ({
    change: amount
      ? { kind: "shift", values: Object.fromEntries(conditions.map((key) => [key, 0 - total])) }
      : { kind: "shift", remove: conditions },
  }),
  reads: ({ conditions }) => conditions.map((key) => `condition:${key}` as const),
  isUseful: ({ conditions }, { recipient: receiver }) =>
    !receiver || [...receiver.state.statuses].some((status) => conditions.includes(status)),
  phrase({ conditions, amount }, { t, term, list, who }) {
    const names = conditions.map((key) => term(`condition.${key}`));
    return t(`Ability.does.${amount ? "lowerCondition" : "endCondition"}`, {
      conditions: list(names, "and"),
      amount,
      who,
    });
  },
});
