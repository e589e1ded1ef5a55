import type { Creature, Pool } from "./creature.ts";
import { clamp } from "./limits.ts";
import { own } from "./records.ts";
import type { PoolRule, Ruleset } from "./ruleset.ts";

/** What an action asks to do to a creature. */
export interface Alteration {
  /** Gains and losses, which stop at the pool's ends. */
  readonly shift?: Readonly<Record<string, number>>;
  /** Pools to make full, so that they follow their maximum again. */
  readonly fill?: readonly string[];
  readonly scores?: Readonly<Record<string, number>>;
  readonly add?: readonly string[];
  readonly remove?: readonly string[];
  /** Damage above the Wound Threshold. */
  readonly heavy?: boolean;
  /** Ends spending on the cards of the game session so far. */
  readonly startsGameSession?: boolean;
  /** A rest that an improvement waits for. */
  readonly rested?: boolean;
}

/** What really happened: 3, where 10 damage met 3 Health. Plain JSON, since cards store it. */
export interface Change {
  pools: Record<string, number>;
  scores: Record<string, number>;
  added: string[];
  removed: string[];
}

export interface Plan {
  readonly change: Change;
  /** The pool values to store, where they differ. */
  readonly stored: Record<string, number | null>;
}

/** A full pool is stored as null, which is what keeps it full when its maximum moves. */
export function storedValue({ min, max, counter }: Pool, value: number): number | null {
  if (counter) return clamp(value, min, max);
  return value >= max ? null : Math.max(value, min);
}

/** `switchedOn` leaves out conditions that only another effect gives, which would go when that effect does. */
export function planAlteration(
  creature: Creature,
  alteration: Alteration,
  switchedOn: Iterable<string> = creature.state.statuses,
): Plan {
  const { shift = {}, fill = [] } = alteration;
  const pools: Change["pools"] = {};
  const stored: Plan["stored"] = {};
  for (const [key, pool] of Object.entries(creature.pools)) {
    const filled = fill.includes(key);
    const value = filled ? pool.max : clamp(pool.value + (own(shift, key) ?? 0), pool.min, pool.max);
    if (value !== pool.value) pools[key] = value - pool.value;
    if (value !== pool.value || (filled && creature.state.pools[key] !== null)) stored[key] = storedValue(pool, value);
  }

  const add = new Set(alteration.add);
  const remove = new Set(alteration.remove);
  const { down } = creature.ruleset.harm;
  const health = creature.pools.health?.value ?? 0;
  if (down && pools.health) {
    if (health + pools.health === 0) add.add(down);
    else if (health === 0) remove.add(down);
  }

  const statuses = new Set(switchedOn);
  const added = [...add].filter((key) => !statuses.has(key));
  const removed = [...remove].filter((key) => statuses.has(key) && !add.has(key));
  return { change: { pools, scores: { ...alteration.scores }, added, removed }, stored };
}

/** The alteration that takes a change back, whatever has happened since. */
export function reversal({ pools, scores, added, removed }: Change): Alteration {
  return { shift: negated(pools), scores: negated(scores), add: removed, remove: added };
}

/**
 * A reversal for later on. A pool that has been refilled since owes nothing, and whether the creature is down follows
 * from the Health that it is left with.
 */
export function lateReversal(
  ruleset: Ruleset,
  change: Change,
  refilled: Readonly<Record<NonNullable<PoolRule["refills"]>, boolean>>,
): Alteration {
  const stands = (condition: string): boolean => !change.pools.health || condition !== ruleset.harm.down;
  const pools = Object.entries(change.pools).filter(([key]) => {
    const moment = own(ruleset.pools, key)?.refills;
    return !moment || !refilled[moment];
  });
  return reversal({
    pools: Object.fromEntries(pools),
    scores: change.scores,
    added: change.added.filter(stands),
    removed: change.removed.filter(stands),
  });
}

function negated(amounts: Readonly<Record<string, number>>): Record<string, number> {
  return Object.fromEntries(Object.entries(amounts).map(([key, amount]) => [key, 0 - amount]));
}
