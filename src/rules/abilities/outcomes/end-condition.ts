import { WHENS } from "../events.ts";
import { keys, recipient } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Ends each of these that the recipient has. One that follows from Health or load stays. */
export const endCondition = defineOutcome("endCondition", {
  at: WHENS,
  fields: { to: recipient(), conditions: keys("conditions") },
  resolve: ({ to, conditions }) => ({ to, conditions }),
  contribute: ({ conditions }) => ({ change: { kind: "shift", remove: conditions } }),
  reads: ({ conditions }) => conditions.map((key) => `condition:${key}` as const),
  isUseful: ({ conditions }, { recipient: receiver }) =>
    !receiver || [...receiver.state.statuses].some((status) => conditions.includes(status)),
  phrase({ conditions }, { t, term, list, who }) {
    const names = conditions.map((key) => term(`condition.${key}`));
    return t("Ability.does.endCondition", { conditions: list(names, "and"), who });
  },
});
