import type { Creature } from "../creature/creature.ts";
import type { Ruleset, SaveRule } from "../games/ruleset.ts";

export interface Armor {
  /** After any Damaged quality. */
  readonly rating: number;
  /** Whether half of the rating holds against magic. */
  readonly wards: boolean;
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
  return conditions.size === 0 ? undefined : downConditions(ruleset).find((key) => conditions.has(key));
}

export function downConditions({ harm }: Ruleset): string[] {
  return ["dead", harm.down ?? "unconscious"];
}

/** Undefined where the game has no such rule, or the table keeps track of it by hand. */
export function automaticConcentration({ combat }: Ruleset): NonNullable<Ruleset["combat"]>["concentration"] {
  return combat?.automation.concentration ? combat.concentration : undefined;
}

/** How much Health this damage would take from a creature. */
export function healthLost({ pools }: Creature, damage: number): number {
  return Math.min(damage, Math.max(pools.health?.value ?? damage, 0));
}
