import type { Creature } from "../creature/creature.ts";
import { own } from "../records.ts";

export type Pace = "within" | "double" | "beyond";

const METRES_IN: readonly (readonly [RegExp, number])[] = [
  [/^(m|met(er|re)s?)\.?$/i, 1],
  [/^(ft|feet|foot|'|′)\.?$/i, 0.3048],
  [/^(yds?|yards?)\.?$/i, 0.9144],
];

// Measured paths carry rounding errors, which must not tip an exact move over.
const SLACK = 0.01;

/** How a move compares with a creature's speed; null if its game has no speed, or the units cannot be compared. */
export function paceOf({ ruleset, stats }: Creature, distance: number, units: string): Pace | null {
  const unit = own(ruleset.stats, "speed")?.unit;
  if (unit === undefined) return null;
  const measured = units.trim() || unit;
  const scale = measured === unit ? 1 : metresIn(measured) / metresIn(unit);
  if (Number.isNaN(scale)) return null;
  const speed = stats.speed ?? 0;
  const moved = distance * scale - SLACK;
  if (moved <= speed) return "within";
  return moved <= 2 * speed ? "double" : "beyond";
}

function metresIn(unit: string): number {
  return METRES_IN.find(([pattern]) => pattern.test(unit))?.[1] ?? Number.NaN;
}
