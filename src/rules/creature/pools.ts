import type { PoolRule, Ruleset } from "../games/ruleset.ts";
import { clamp } from "../limits.ts";
import { mapValues, own } from "../records.ts";
import { Creature, type CreatureState, type Pool } from "./creature.ts";

type StoredPools = CreatureState["pools"];

export interface PoolMoves {
  readonly shift?: Readonly<Record<string, number>> | undefined;
  /** Pools to make full, so that they follow their maximum again. */
  readonly fill?: readonly string[];
}

export function poolsRefilledBy({ pools }: Ruleset, moment: PoolRule["refills"]): string[] {
  return Object.keys(pools).filter((key) => pools[key]?.refills === moment);
}

/** A full pool is stored as null, which is what keeps it full when its maximum moves. */
export function storedValue({ min, max, counter }: Pool, value: number): number | null {
  if (counter) return clamp(value, min, max);
  return value >= max ? null : Math.max(value, min);
}

/** The values to store, and how far each pool moved. `stored` is `before` itself if no value differs. */
export function movePools(
  creature: Creature,
  before: StoredPools,
  { shift, fill = [] }: PoolMoves,
): { stored: StoredPools; moved: Record<string, number> } {
  let stored = before;
  const moved: Record<string, number> = {};
  for (const key in creature.pools) {
    const step = (shift && own(shift, key)) ?? 0;
    const isFilled = fill.includes(key);
    const pool = creature.pools[key];
    if (!pool || (step === 0 && !isFilled)) continue;
    const held = before[key] ?? null;
    // A gain counts in full while a load holds the maximum down.
    const isBelowTop =
      held !== null && step > 0 && !isFilled && !pool.counter && held + step < (unladenPools(creature)[key]?.max ?? 0);
    const value = isBelowTop ? pool.value + step : isFilled ? pool.max : clamp(pool.value + step, pool.min, pool.max);
    if (value !== pool.value) moved[key] = value - pool.value;
    if (value !== pool.value || (isFilled && held !== null))
      stored = { ...stored, [key]: isBelowTop ? held + step : storedValue(pool, value) };
  }
  return { stored, moved };
}

/** A rest lowers a counter. A pool that it fills is full, also if an effect lowers the maximum for now. */
export function restMoves(creature: Creature, gains: Readonly<Record<string, number>>): PoolMoves {
  const shift = mapValues(gains, (amount, key) => (creature.pools[key]?.counter ? 0 - amount : amount));
  const filled = Object.entries(unladenPools(creature)).filter(
    ([key, { value, max }]) => (shift[key] ?? 0) > 0 && value + (shift[key] ?? 0) >= max,
  );
  return { shift, fill: filled.map(([key]) => key) };
}

/** The pools as they would be with no load. One that a load has lowered is not full until it reaches this maximum. */
function unladenPools(creature: Creature): Creature["pools"] {
  if (creature.loadLevel === 0) return creature.pools;
  return new Creature(creature.ruleset, { ...creature.state, bulk: 0 }).pools;
}
