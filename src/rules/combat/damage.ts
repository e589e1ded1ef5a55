import type { Alteration } from "../creature/alteration.ts";
import type { Creature } from "../creature/creature.ts";
import type { SaveRule } from "../games/ruleset.ts";

export interface Armor {
  /** After any Damaged quality. */
  readonly rating: number;
  /** Whether half of the rating holds against magic. */
  readonly wards: boolean;
}

export interface Blow {
  readonly amount: number;
  readonly ignoreArmor?: boolean | undefined;
  readonly magic?: boolean | undefined;
  /** From a miss, which takes nothing beyond the last of Health. */
  readonly grazes?: boolean | undefined;
  /** Healing whose source pays what it costs. */
  readonly free?: boolean | undefined;
}

export interface Harm {
  readonly absorbed: number;
  readonly taken: number;
  readonly alteration: Alteration;
}

export function harmFrom(creature: Creature, armor: Armor | null, blow: Blow): Harm {
  const absorbed = Math.min(protection(armor, blow), blow.amount);
  const taken = blow.amount - absorbed;
  const { wound, overflow } = creature.ruleset.harm;
  const beyond = blow.grazes ? 0 : Math.max(taken - (creature.pools.health?.value ?? 0), 0);
  const heavy = taken > (creature.stats.woundThreshold ?? Infinity);
  return {
    absorbed,
    taken,
    alteration: {
      shift: { health: 0 - taken, ...(overflow && { [overflow.pool]: beyond }) },
      add: heavy && wound ? [wound] : [],
      ...(heavy && { heavy }),
    },
  };
}

/** Null if the creature cannot pay for it. One that is unhurt pays nothing. */
export function healing({ ruleset, pools }: Creature, { amount, free }: Blow): Alteration | null {
  const price = ruleset.harm.healing;
  if (!price || free || amount === 0 || pools.health?.value === pools.health?.max) return { shift: { health: amount } };
  return (pools[price.pool]?.value ?? 0) < price.cost
    ? null
    : { shift: { health: amount, [price.pool]: 0 - price.cost } };
}

/** The saves that a creature has to make as it now stands. */
export function savesDue({ ruleset, pools, conditions }: Creature): [key: string, rule: SaveRule][] {
  if (pools.health?.value !== 0 || conditions.has("dead")) return [];
  return Object.entries(ruleset.harm.saves ?? {}).filter(
    ([, { condition, spares = "" }]) => !conditions.has(condition) && !conditions.has(spares),
  );
}

/** Whether a creature can neither act nor defend itself. */
export function isDown({ ruleset, conditions }: Creature): boolean {
  return conditions.has(ruleset.harm.down ?? "unconscious") || conditions.has("dead");
}

function protection(armor: Armor | null, { ignoreArmor, magic }: Blow): number {
  if (!armor || ignoreArmor) return 0;
  if (!magic) return armor.rating;
  return armor.wards ? Math.floor(armor.rating / 2) : 0;
}
