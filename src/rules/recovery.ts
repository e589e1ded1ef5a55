import type { Alteration } from "./alteration.ts";
import type { Creature } from "./creature.ts";
import { mapValues } from "./records.ts";
import type { PoolRule } from "./ruleset.ts";

/** A rest's gains. One that reaches a pool's maximum leaves it full, also if that maximum is lowered for now. */
export function resting(creature: Creature, gains: Readonly<Record<string, string>>, hours = 1): Alteration {
  const shift = mapValues(gains, (text) => Math.max(creature.evaluate(text), 0) * hours);
  const fill = Object.entries(creature.pools)
    .filter(([key, { value, max }]) => (shift[key] ?? 0) > 0 && value + (shift[key] ?? 0) >= max)
    .map(([key]) => key);
  return { shift, fill, ...(creature.ruleset.advancement?.improvements && { rested: true }) };
}

export function refilling({ ruleset }: Creature, moment: NonNullable<PoolRule["refills"]>): Alteration {
  return { fill: Object.keys(ruleset.pools).filter((key) => ruleset.pools[key]?.refills === moment) };
}
