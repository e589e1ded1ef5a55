import { Creature, type Pool } from "./creature.ts";
import { clamp } from "../limits.ts";
import { own } from "../records.ts";
import type { PoolRule, Ruleset } from "../games/ruleset.ts";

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
  /** Takes a change back, so it counts from the stored value where a lowered maximum hides a part of that. */
  readonly reverses?: boolean;
  /** Health that it gives does not wake the creature. */
  readonly staysDown?: boolean;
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
  /** The creature was down for another reason when it lost this Health. */
  wasDown?: boolean;
  /** The damage beyond 0 Health that it had before this harm, in a game that counts it. */
  overflowBefore?: number;
}

/** Which of the moments that refill a pool have come since a change. */
export type Refilled = Readonly<Record<NonNullable<PoolRule["refills"]>, boolean>>;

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

/** The pools as they would be with no load. One that a load has lowered is not full until it reaches this maximum. */
export function unladenPools(creature: Creature): Creature["pools"] {
  return creature.loadLevel === 0
    ? creature.pools
    : new Creature(creature.ruleset, { ...creature.state, bulk: 0 }).pools;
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
  const unladen = unladenPools(creature);
  for (const [key, pool] of Object.entries(creature.pools)) {
    const filled = fill.includes(key);
    const held = creature.state.pools[key] ?? null;
    const step = own(shift, key) ?? 0;
    if (held !== null && step !== 0 && !filled && !pool.counter) {
      const isHidden = alteration.reverses ? held >= pool.max : step > 0 && held + step < (unladen[key]?.max ?? 0);
      if (isHidden) {
        stored[key] = Math.max(held + step, pool.min);
        pools[key] = stored[key] - held;
        continue;
      }
    }
    const value = filled ? pool.max : clamp(pool.value + step, pool.min, pool.max);
    if (value !== pool.value) pools[key] = value - pool.value;
    if (value !== pool.value || (filled && held !== null)) stored[key] = storedValue(pool, value);
  }

  const add = new Set(alteration.add);
  const remove = new Set(alteration.remove);
  const { down, overflow, saves = {} } = creature.ruleset.harm;
  const health = creature.pools.health?.value ?? 0;
  if (down && pools.health) {
    if (stored.health === 0) add.add(down);
    else if (health === 0 && !alteration.staysDown) remove.add(down);
  }

  for (const { condition, spares, when } of Object.values(saves)) {
    if (spares && (pools.health || pools[overflow?.pool ?? ""])) remove.add(spares);
    if (when === "turn" && health === 0 && pools.health) remove.add(condition);
  }

  const statuses = new Set(switchedOn);
  const added = [...add].filter((key) => !statuses.has(key));
  const removed = [...remove].filter((key) => statuses.has(key) && !add.has(key));
  const wasDown = (pools.health ?? 0) < 0 && statuses.has(down ?? "");
  const isHarm = (pools.health ?? 0) < 0 || (pools[overflow?.pool ?? ""] ?? 0) > 0;
  const before = {
    ...(wasDown && { wasDown }),
    ...(overflow && isHarm && { overflowBefore: creature.pools[overflow.pool]?.value ?? 0 }),
  };
  return { change: { pools, scores: { ...alteration.scores }, added, removed, ...before }, stored };
}

/** The alteration that takes a change back, whatever has happened since. */
export function reversal({ pools, scores, added, removed, wasDown }: Change): Alteration {
  return {
    shift: negated(pools),
    scores: negated(scores),
    add: removed,
    remove: added,
    reverses: true,
    ...(wasDown && { staysDown: true }),
  };
}

/**
 * A reversal for later on. A pool that has been refilled since owes nothing, and whether the creature is down follows
 * from the Health that it is left with.
 */
export function lateReversal(creature: Creature, change: Change, refilled: Refilled): Alteration {
  const { ruleset } = creature;
  const stands = (condition: string): boolean => !change.pools.health || condition !== ruleset.harm.down;
  const pools = Object.entries(harmAsItLies(creature, change)).filter(([key]) => !isRefilled(ruleset, key, refilled));
  return reversal({
    ...change,
    pools: Object.fromEntries(pools),
    added: change.added.filter(stands),
    removed: change.removed.filter(stands),
  });
}

/** A harm's pools as they lie now. Had it not happened, later blows would have met Health, so their overflow goes first. */
function harmAsItLies({ ruleset, pools: now }: Creature, { pools, overflowBefore }: Change): Change["pools"] {
  const key = ruleset.harm.overflow?.pool;
  if (!key || overflowBefore === undefined) return pools;
  const total = (pools[key] ?? 0) - (pools.health ?? 0);
  const overflow = clamp((now[key]?.value ?? 0) - overflowBefore, 0, total);
  return { ...pools, health: overflow - total, [key]: overflow };
}

/** Whether the creature still has all that a change gave it, so that taking it back leaves no profit. */
export function stillHasGains({ ruleset, pools }: Creature, change: Change, refilled: Refilled): boolean {
  return Object.entries(change.pools).every(([key, gain]) => {
    const pool = own(pools, key);
    if (!pool || pool.counter || gain <= 0) return true;
    return pool.value - gain >= pool.min && !isRefilled(ruleset, key, refilled);
  });
}

function isRefilled({ pools }: Ruleset, key: string, refilled: Refilled): boolean {
  const moment = own(pools, key)?.refills;
  return moment !== undefined && refilled[moment];
}

function negated(amounts: Readonly<Record<string, number>>): Record<string, number> {
  return Object.fromEntries(Object.entries(amounts).map(([key, amount]) => [key, 0 - amount]));
}
