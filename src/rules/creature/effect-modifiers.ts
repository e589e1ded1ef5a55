import type { AttackerInfluence } from "../games/ruleset.ts";
import { isWithin, LIMITS } from "../limits.ts";
import type { CreatureModifier } from "../tests/test-setup.ts";
import type { ModifierValue } from "../tests/test.ts";
import type { Creature } from "./creature.ts";
import { ATTACKERS_KEY, readEdge, TEST_KEY_PREFIX } from "./effect-keys.ts";
import { effectNumber } from "./effects.ts";
import { hasDice, testAmountOf, type Amount } from "../text/amount.ts";
import { FormulaError } from "../text/formula.ts";

type EffectModifierValue = Exclude<ModifierValue, "fail">;

/** Effects reach tests as named modifiers and not as a sum, because they do not stack and each must be explained. */
export function effectModifiersOf(creature: Creature): CreatureModifier[] {
  const modifiers: CreatureModifier[] = [];
  for (const { id, name, changes } of creature.state.effects ?? []) {
    for (const [index, { key, value: text }] of changes.entries()) {
      if (!key.startsWith(TEST_KEY_PREFIX)) continue;
      const rolled = readModifierDice(text, creature);
      const value = rolled ? rolled.bonus : readModifierValue(text, creature);
      if (value === null) continue;
      const target = key.slice(TEST_KEY_PREFIX.length);
      modifiers.push({
        id: `effect.${id}.${index}`,
        label: name,
        value,
        ...(rolled && { dice: rolled.dice }),
        ...(target !== "all" && { on: [target] }),
      });
    }
  }
  return modifiers;
}

/** What a creature's effects do to the tests of those who attack it. */
export function attackerModifiersOf(creature: Creature): EffectModifierValue[] {
  const values: EffectModifierValue[] = [];
  for (const { changes } of creature.state.effects ?? []) {
    for (const { key, value: text } of changes) {
      const value = key === ATTACKERS_KEY ? readModifierValue(text, creature) : null;
      if (value !== null) values.push(value);
    }
  }
  return values;
}

/** What a creature's conditions do to the tests of those who attack it. */
export function conditionsAgainstAttackers({ conditions, ruleset }: Creature): (AttackerInfluence & { key: string })[] {
  return [...conditions]
    .toSorted()
    .flatMap((key) => (ruleset.conditions[key]?.attackers ?? []).map((entry) => ({ key, ...entry })));
}

/** With a creature, the value may be a formula of its numbers. */
export function readModifierValue(text: string, creature?: Creature): EffectModifierValue | null {
  const value = readEdge(text) ?? effectNumber(text, creature);
  return typeof value === "string" || isWithin(value, LIMITS.modifier) ? value : null;
}

/** A value that has dice, such as `1d4` or `-1d6`. Null for any other. */
export function readModifierDice(text: string, { lookup }: Pick<Creature, "lookup">): Amount | null {
  if (!hasDice(text)) return null;
  try {
    const amount = testAmountOf(text, lookup);
    return amount.dice && isWithin(amount.bonus, LIMITS.modifier) ? amount : null;
  } catch (error) {
    if (error instanceof FormulaError) return null;
    throw error;
  }
}
