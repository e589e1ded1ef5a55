import { clamp, LIMITS } from "../../limits.ts";
import { readEdge } from "../../creature/effect-keys.ts";
import type { ModifierValue, Outcome, Test } from "../../tests/test.ts";
import type { Ruleset } from "../../games/ruleset.ts";
import { option, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";
import { withSign } from "../words.ts";
import { hasDice, withinTestLimit } from "../../text/amount.ts";
import { chancesOfSums } from "../../text/dice.ts";

/** It joins the test's other modifiers, so the game's rule on stacking holds for it too. */
export const modifier = defineOutcome("modifier", {
  at: ["beforeTest", "afterTest"],
  fields: { how: option("amount", "toPass", "toFail"), value: text("modifier", "2"), instead: text("formula") },
  fits: ({ how }, when) => how === "amount" || when === "afterTest",
  hides: ({ how, value }, _, when) =>
    how === "amount" ? [!readEdge(value) && "instead", when !== "afterTest" && "how"] : ["value", "instead"],

  resolve({ how, value, instead }, { ruleset, test, number, amount }): { value: ModifierValue; dice?: string } {
    if (how !== "amount")
      return { value: test && "dice" in test ? leastToTurn(ruleset, test as Test, how === "toPass") : 0 };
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
    const sums = dice ? [...chancesOfSums(dice).keys()].map((sum) => Number(flat) + sum) : [flat];
    const before = self.ruleset.mechanic.outcome(test);
    return sums.some((value) => {
      const after = outcomeWith(self.ruleset, test, value);
      // A penalty is meant to spoil the test, as one on a foe's is.
      const [worse, better] = typeof value === "number" && value < 0 ? [after, before] : [before, after];
      return better.passed && (!worse.passed || better.successes > worse.successes);
    });
  },

  phrase({ how, value, instead }, { t, term, event }) {
    if (how !== "amount") return t(`Ability.does.${how}`);
    const edge = readEdge(value);
    const phrase = t(`Ability.does.modifier.${event}`, { thing: edge ? term(`modifier.${edge}`) : withSign(value) });
    return instead ? t("Ability.does.instead", { phrase, value: withSign(instead) }) : phrase;
  },
});

function outcomeWith({ mechanic }: Ruleset, test: Test, value: ModifierValue): Outcome {
  return mechanic.outcome({ ...test, modifiers: [...test.modifiers, { id: "", value }] });
}

/** The least bonus that makes a test pass, or penalty that makes it fail. It is 0 where none can, as for a critical. */
function leastToTurn(ruleset: Ruleset, test: Test, toPass: boolean): number {
  const [step, most] = toPass ? [1, LIMITS.modifier.max] : [-1, LIMITS.modifier.min];
  const turns = (value: number): boolean => outcomeWith(ruleset, test, value).passed === toPass;
  if (!turns(most)) return 0;
  let value = 0;
  while (!turns(value)) value += step;
  return value;
}
