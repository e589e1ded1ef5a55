import type { Creature } from "../creature/creature.ts";
import { own } from "../records.ts";
import { convert } from "./distance.ts";

export type Pace = "within" | "double" | "beyond";

// Measured paths carry rounding errors, which must not tip an exact move over.
const SLACK = 0.01;

/**
 * How a move compares with what a creature may cover, given the distance that it has gained this round. Null if its
 * game has no speed, or the units cannot be compared.
 */
export function paceOf(creature: Creature, distance: number, units: string, gained = 0): Pace | null {
  const measured = inUnitsOfSpeed(creature, distance, units);
  if (measured === null) return null;
  const speed = creature.stats.speed ?? 0;
  const moved = measured - SLACK;
  // Where movement takes an action, the action that was taken says how far.
  if (creature.ruleset.moves && gained > 0) return moved <= gained ? "within" : "beyond";
  if (moved <= speed + gained) return "within";
  return moved <= 2 * speed + gained ? "double" : "beyond";
}

/** A distance on a scene, in the unit of the game's speed. */
export function inUnitsOfSpeed({ ruleset }: Creature, distance: number, units: string): number | null {
  const unit = own(ruleset.stats, "speed")?.unit;
  return unit === undefined ? null : convert(distance, units, unit);
}
