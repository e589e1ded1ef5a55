// A condition's value is the sum of what its switch and its effects hold. So points that were given for a while leave with
// their effect, and those that were given for good stack on the switch.

import { hasValue, mostOf, type Creature } from "../creature/creature.ts";
import { clamp } from "../limits.ts";
import { isSame } from "../records.ts";
import type { GivenEffect, Vitals } from "./vitals.ts";

type Values = Vitals["values"];

export interface ShiftedValues extends Pick<Vitals, "values" | "effects"> {
  /** The conditions that are gained, and those that are used up. */
  readonly add: string[];
  readonly remove: string[];
  /** How far each value moved. */
  readonly moved: Record<string, number>;
}

/** Moves values between 0 and their caps. A loss comes off the effects first, since those would run out anyway. */
export function shiftValues(creature: Creature, before: Vitals, steps: Values): ShiftedValues {
  const values = { ...before.values };
  let { effects } = before;
  const [add, remove, moved] = [[] as string[], [] as string[], {} as Record<string, number>];
  for (const [key, step] of Object.entries(steps)) {
    const now = creature.conditionValue(key);
    const next = clamp(now + step, 0, mostOf(creature.ruleset, key));
    if (next === now) continue;
    const onSwitch = before.conditions.includes(key) ? (values[key] ?? 1) : 0;
    if (next > now) {
      add.push(key);
      values[key] = onSwitch + next - now;
    } else {
      const held = effects.reduce((sum, effect) => sum + shareOf(effect, key), 0);
      // Together they may hold more than the cap, and that surplus goes too.
      const loss = Math.max(now, held + onSwitch) - next;
      effects = lessened(effects, key, loss);
      values[key] = onSwitch - Math.max(loss - held, 0);
      if (next === 0 || (loss > held && loss - held >= onSwitch)) remove.push(key);
    }
    if (hasValue(creature.ruleset, key) && !creature.isImmuneTo(key)) moved[key] = next - now;
  }
  return { values, effects, add, remove, moved };
}

/** The values of the conditions that are switched on. It returns `before` itself if they are the same. */
export function valuesAfter(
  { ruleset }: Creature,
  conditions: readonly string[],
  before: Values,
  shifted = before,
): Values {
  const keys = conditions.filter((key) => hasValue(ruleset, key));
  if (keys.length === 0 && Object.keys(before).length === 0) return before;
  const values = Object.fromEntries(keys.map((key) => [key, shifted[key] ?? 1]));
  return isSame(values, before) ? before : values;
}

/** How much of this damage each of a creature's conditions soaks. */
export function soakedOf(creature: Creature, damage: number): Record<string, number> {
  const soaked: Record<string, number> = {};
  let left = damage;
  for (const key of creature.conditions) {
    const { soaks, most } = creature.ruleset.conditions[key] ?? {};
    if (!soaks || !most || left === 0) continue;
    soaked[key] = Math.min(creature.conditionValue(key), left);
    left -= soaked[key];
  }
  return soaked;
}

function shareOf({ statuses, isOff, value = 1 }: GivenEffect, key: string): number {
  return !isOff && statuses.includes(key) ? value : 0;
}

function lessened(effects: readonly GivenEffect[], key: string, loss: number): GivenEffect[] {
  let left = loss;
  return effects.flatMap((effect) => {
    const share = shareOf(effect, key);
    const taken = Math.min(share, left);
    left -= taken;
    if (taken === 0) return effect;
    return taken < share ? { ...effect, value: share - taken } : [];
  });
}
