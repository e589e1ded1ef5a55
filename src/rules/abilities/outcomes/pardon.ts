import { defineOutcome } from "../outcome.ts";

/** Makes a critical failure an ordinary roll. A mechanic in which that face always fails takes no notice. */
export const pardon = defineOutcome("pardon", {
  at: ["afterTest"],
  suits: ({ fortune }) => fortune !== undefined,
  fields: {},
  resolve: () => ({}),
  contribute: () => ({}),
  isUseful: (_, { self, test }) =>
    !!test && !!self.ruleset.fortune && self.ruleset.mechanic.outcome(test).critical === "failure",
  phrase: (_, { t }) => t("Ability.does.pardon"),
});
