import { defineOutcome } from "../outcome.ts";

/** Once a test, whatever pays for it, and not after Successes were added. */
export const reroll = defineOutcome("reroll", {
  at: ["afterTest"],
  fields: {},
  resolve: () => ({}),

  contribute: () => ({}),
  isUseful(_, { self, test }) {
    if (!test || test.spends.some(({ kind, successes }) => kind === "reroll" || successes > 0)) return false;
    const { passed, targetNumber } = self.ruleset.mechanic.outcome(test);
    return !passed || targetNumber === null;
  },

  phrase: (_, { t, event }) => t(`Ability.does.reroll.${event}`),
});
