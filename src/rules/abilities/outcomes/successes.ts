import { addedSuccesses } from "../../tests/test.ts";
import { flag, option, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Adds Successes to a pass, or with `atLeast` gives its dice a least number of them. */
export const successes = defineOutcome("successes", {
  at: ["beforeTest", "afterTest"],
  suits: ({ mechanic }) => mechanic.aim === "under",
  fields: { how: option("add", "atLeast"), amount: text("formula", "1"), each: flag() },
  resolve({ how, amount, each }, context): { count: number; least?: number } {
    const number = Math.max(context.amount(amount, each).bonus, 0);
    return how === "add" ? { count: number } : { count: 0, least: number };
  },
  contribute: () => ({}),
  isUseful({ count, least = 0 }, { self: { ruleset }, test }) {
    const thrown = test && ruleset.mechanic.outcome(test);
    const isMore = count > 0 || least > (thrown ? thrown.successes - addedSuccesses(test.spends) : 0);
    return isMore && ruleset.mechanic.aim === "under" && (thrown?.hit ?? true);
  },
  phrase: ({ how, amount }, { t }) =>
    t(`Ability.does.${how === "add" ? "successes" : "leastSuccesses"}.${amount === "1" ? "one" : "other"}`, {
      count: amount,
    }),
});
