import { downConditions } from "../../combat/damage.ts";
import { hasValue } from "../../creature/creature.ts";
import { WHENS } from "../events.ts";
import { flag, keys, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Ends each of these that the recipient has, or lowers its value by an amount. One that follows from Health or load stays. */
export const endCondition = defineOutcome("endCondition", {
  at: WHENS,
  fields: {
    to: recipient(),
    conditions: keys("conditions"),
    amount: text("amount"),
    /** It ends all that are not the marks of a fall, such as Dead. */
    every: flag(),
    /** The id of an effect to end. Only the ability that an effect's own ending becomes has one. */
    effect: text("text"),
  },
  hides: ({ conditions, amount, every }, ruleset) => [
    every && "conditions",
    !amount && !conditions.some((key) => hasValue(ruleset, key)) && "amount",
    "effect",
  ],
  resolve({ to, conditions, amount, every, effect }, context) {
    const { ruleset } = context;
    const lasting = every ? [...downConditions(ruleset), "dead"] : [];
    const all = every ? Object.keys(ruleset.conditions).filter((key) => !lasting.includes(key)) : conditions;
    return { to, conditions: all, ...(amount && { amount: context.amount(amount) }), ...(effect && { effect }) };
  },
  contribute: ({ conditions, amount, effect }, total) => ({
    change: amount
      ? { kind: "shift", values: Object.fromEntries(conditions.map((key) => [key, 0 - total])) }
      : { kind: "shift", remove: conditions, ...(effect && { ends: [effect] }) },
  }),
  reads: ({ conditions }) => conditions.map((key) => `condition:${key}` as const),
  isUseful: ({ conditions, effect }, { recipient: receiver }) =>
    !!effect || !receiver || [...receiver.state.statuses].some((status) => conditions.includes(status)),
  phrase({ conditions, amount, every }, { t, term, list, who }) {
    const names = every ? [t("Ability.everyCondition")] : conditions.map((key) => term(`condition.${key}`));
    return t(`Ability.does.${amount ? "lowerCondition" : "endCondition"}`, {
      conditions: list(names, "and"),
      amount,
      who,
    });
  },
});
