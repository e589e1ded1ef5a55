import { clamp, LIMITS } from "../../limits.ts";
import { readEdge } from "../../creature/effect-keys.ts";
import type { ModifierValue } from "../../tests/test.ts";
import { text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";
import { withSign } from "../words.ts";
import { hasDice, withinTestLimit } from "../../text/amount.ts";
import { chancesOfSums } from "../../text/dice.ts";

/** It joins the test's other modifiers, so the game's rule on stacking holds for it too. */
export const modifier = defineOutcome("modifier", {
  at: ["beforeTest", "afterTest"],
  fields: { value: text("modifier", "2"), instead: text("formula") },
  hides: ({ value }) => [!readEdge(value) && "instead"],

  resolve({ value, instead }, { test, number, amount }): { value: ModifierValue; dice?: string } {
    if (hasDice(value)) {
      const { dice, bonus } = withinTestLimit(amount(value));
      return { value: clamp(bonus, LIMITS.modifier.min, LIMITS.modifier.max), ...(dice && { dice }) };
    }
    const within = (formula: string): number => clamp(number(formula), LIMITS.modifier.min, LIMITS.modifier.max);
    const wanted = readEdge(value) ?? within(value);
    const isThere = test?.modifiers.some((each) => each.value === wanted);
    return { value: isThere && instead ? within(instead) : wanted };
  },

  contribute: () => ({}),
  isUseful({ value: flat, dice }, { self, test }) {
    if (!test) return true;
    const value = dice ? Number(flat) + Math.max(...chancesOfSums(dice).keys()) : flat;
    const { outcome } = self.ruleset.mechanic;
    const before = outcome(test);
    const after = outcome({ ...test, modifiers: [...test.modifiers, { id: "", value }] });
    return after.passed && (!before.passed || after.successes > before.successes);
  },

  phrase({ value, instead }, { t, term, event }) {
    const edge = readEdge(value);
    const phrase = t(`Ability.does.modifier.${event}`, { thing: edge ? term(`modifier.${edge}`) : withSign(value) });
    return instead ? t("Ability.does.instead", { phrase, value: withSign(instead) }) : phrase;
  },
});
