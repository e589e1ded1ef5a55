import { flag, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

export const successes = defineOutcome("successes", {
  at: ["beforeTest", "afterTest"],
  suits: ({ mechanic }) => mechanic.aim === "under",
  fields: { amount: text("formula", "1"), each: flag() },
  resolve: ({ amount, each }, context) => ({ count: Math.max(context.amount(amount, each).bonus, 0) }),
  contribute: () => ({}),
  isUseful: ({ count }, { self: { ruleset }, test }) =>
    count > 0 && ruleset.mechanic.aim === "under" && (!test || ruleset.mechanic.outcome(test).hit),
  phrase: ({ amount }, { t }) => t(`Ability.does.successes.${amount === "1" ? "one" : "other"}`, { count: amount }),
});
