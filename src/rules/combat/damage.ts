import type { Change } from "../creature/change.ts";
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

/** How much of a blow the armor stops. */
export function absorbedBy(armor: Armor | null, { amount, ignoreArmor, magic }: Blow): number {
  if (!armor || ignoreArmor || (magic && !armor.wards)) return 0;
  return Math.min(magic ? Math.floor(armor.rating / 2) : armor.rating, amount);
}

export function damageChange(armor: Armor | null, blow: Blow): Change {
  return { kind: "damage", amount: blow.amount - absorbedBy(armor, blow), ...(blow.grazes && { grazes: true }) };
}

/** The saves that a creature has to make as it now stands. */
export function savesDue({ ruleset, pools, conditions }: Creature): [key: string, rule: SaveRule][] {
  if (pools.health?.value !== 0 || conditions.has("dead")) return [];
  const isDying = ruleset.harm.dying && conditions.has("dying");
  return Object.entries(ruleset.harm.saves ?? {}).filter(
    ([, { condition, spares = "", whileDying }]) =>
      !conditions.has(condition) && !conditions.has(spares) && (isDying || !whileDying),
  );
}

/** Whether a creature can neither act nor defend itself. */
export function isDown(creature: Creature): boolean {
  return downBy(creature) !== undefined;
}

/** The condition that makes it so. */
export function downBy({ ruleset, conditions }: Creature): string | undefined {
  return ["dead", ruleset.harm.down ?? "unconscious"].find((key) => conditions.has(key));
}
