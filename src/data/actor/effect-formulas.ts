import { changesOf, type EffectChange } from "../../compat/effect-changes.ts";
import type { Guard } from "../../rules/combat/hit.ts";
import type { Creature, CreatureState } from "../../rules/creature/creature.ts";
import { DAMAGE_TAKEN_PREFIX, readGuardWord } from "../../rules/creature/effect-keys.ts";
import { own } from "../../rules/records.ts";
import { numberOrNull } from "../../rules/text/formula.ts";
import { readTypedNumber } from "../../rules/text/typed-number.ts";

const NUMBER_KEY = /^system\.(?:adjust\.(\w+)|attributes\.(\w+)\.score)$/;

/** In the order of Foundry's usual priorities. */
const OPERATIONS: Readonly<Record<string, (current: number, value: number) => number>> = {
  multiply: (current, value) => current * value,
  add: (current, value) => current + value,
  subtract: (current, value) => current - value,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (_, value) => value,
};

/** An effect's value as a number: as typed, or as a formula of the bearer's numbers. Null if it is neither. */
export function effectNumber(text: string, creature: Creature | undefined): number | null {
  return readTypedNumber(text) ?? (creature ? numberOrNull(text, creature.lookup) : null);
}

/** Whether a change to one of our numbers is a formula, which Foundry would read as 0. One with `@` is Foundry's own. */
export function isFormulaChange({ key, value }: { key: string; value: unknown }): boolean {
  return typeof value === "string" && Number.isNaN(Number(value)) && !value.includes("@") && NUMBER_KEY.test(key);
}

/**
 * The creature's state with the effects whose values are formulas, or null if it has none. Each reads the creature as it
 * is without any of them, so none can depend on itself.
 */
export function withFormulaEffects(actor: Actor.Implementation, creature: Creature): CreatureState | null {
  const changes = actor.appliedEffects.flatMap(changesOf).filter(isFormulaChange);
  if (changes.length === 0) return null;
  const scores = { ...creature.state.scores };
  const adjust = { ...creature.state.adjust };
  const order = ({ type }: EffectChange): number => Object.keys(OPERATIONS).indexOf(type);
  for (const change of changes.toSorted((a, b) => order(a) - order(b))) {
    const [, adjusted, attribute = ""] = NUMBER_KEY.exec(change.key) ?? [];
    const [numbers, key] = adjusted ? [adjust, adjusted] : [scores, attribute];
    const [current, operate] = [own(numbers, key), own(OPERATIONS, change.type)];
    const value = effectNumber(change.value, creature);
    if (current !== undefined && operate && value !== null) numbers[key] = operate(current, value);
  }
  return { ...creature.state, scores, adjust };
}

/** Resistances, weaknesses and immunities, each under the name of its effect. */
export function guardsOf(actor: Actor.Implementation, creature: Creature | undefined): Guard[] {
  return actor.appliedEffects.flatMap((effect) =>
    changesOf(effect).flatMap(({ key, value: text }) => {
      if (!key.startsWith(DAMAGE_TAKEN_PREFIX)) return [];
      const value = readGuardWord(text) ?? effectNumber(text, creature);
      if (value === null) return [];
      const of = key.slice(DAMAGE_TAKEN_PREFIX.length);
      return [{ of, value: typeof value === "number" ? Math.round(value) : value, label: effect.name }];
    }),
  );
}
