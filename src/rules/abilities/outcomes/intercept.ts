import { defineOutcome } from "../outcome.ts";

/** The user takes a hit in an ally's place. The ally's defence stands, and the user's own armor counts. */
export const intercept = defineOutcome("intercept", {
  at: ["whenHit"],
  whose: ["ally"],
  fields: {},
  resolve: () => ({}),
  contribute: () => ({}),
  phrase: (_, { t }) => t("Ability.does.intercept"),
});
