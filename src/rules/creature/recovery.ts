import { unladenPools, type Alteration } from "./alteration.ts";
import type { Creature } from "./creature.ts";
import { mapValues } from "../records.ts";
import type { PoolRule } from "../games/ruleset.ts";

/** A rest's gains; from a counter it takes instead. A pool that it fills is full, also if an effect lowers the maximum for now. */
export function resting(creature: Creature, gains: Readonly<Record<string, string>>, hours = 1): Alteration {
  const shift = mapValues(gains, (text, key) => {
    const amount = Math.max(creature.evaluate(text), 0) * hours;
    return creature.pools[key]?.counter ? 0 - amount : amount;
  });
  const fill = Object.entries(unladenPools(creature))
    .filter(([key, { value, max }]) => (shift[key] ?? 0) > 0 && value + (shift[key] ?? 0) >= max)
    .map(([key]) => key);
  return { shift, fill, ...(creature.ruleset.advancement?.improvements && { rested: true }) };
}

export function refilling(
  { ruleset }: Pick<Creature, "ruleset">,
  moment: NonNullable<PoolRule["refills"]>,
): Alteration {
  return { fill: Object.keys(ruleset.pools).filter((key) => ruleset.pools[key]?.refills === moment) };
}
