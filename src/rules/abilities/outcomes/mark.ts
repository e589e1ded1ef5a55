import { durationOf, hiddenOfLasting, LASTING, lastingPhrase } from "../duration.ts";
import { WHENS } from "../events.ts";
import { flag, recipient } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** An effect that changes no number. Its giver's other abilities can ask for it, by the tag `marked`. */
export const mark = defineOutcome("mark", {
  at: WHENS,
  fields: { to: recipient(), spares: flag(), ...LASTING },
  hides: hiddenOfLasting,
  resolve: (outcome, context) => ({ to: outcome.to, spares: outcome.spares, lasts: durationOf(outcome, context) }),
  contribute: ({ spares, lasts }) => ({ lasting: { lasts, mark: { spares } } }),
  harms: ({ spares }) => !spares,
  phrase: (outcome, words) =>
    lastingPhrase(words.t(`Ability.does.${outcome.spares ? "spare" : "mark"}`, { who: words.who }), outcome, words),
});

/** Whether an outcome makes its bearer immune to the ability that gives it. */
export function givesImmunity(outcome: { readonly kind: string; readonly spares?: boolean }): boolean {
  return outcome.spares === true;
}
