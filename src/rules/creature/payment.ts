import { isDown } from "../combat/damage.ts";
import type { Change } from "../history/change.ts";
import { sumAmounts } from "../records.ts";
import type { Creature } from "./creature.ts";

/** A creature, with the scores that it has stored: an effect's bonus cannot be burned. */
export interface Payer {
  readonly creature: Creature;
  readonly storedScores: Readonly<Record<string, number>>;
}

export interface Payment {
  readonly pool: string;
  readonly cost: number;
  /** The attribute whose score pays, for good, in place of the pool. */
  readonly burns: string | null;
}

/**
 * How a cost would be paid now, or null if it cannot be. `burn` names a score that pays whatever the pool holds.
 * Otherwise a score pays only once the pool has less than `spentBelow`.
 */
export function paymentFor(
  { creature, storedScores }: Payer,
  pool: string,
  cost: number,
  burn?: string,
  spentBelow = 1,
): Payment | null {
  const held = creature.pools[pool];
  if (!held || (pool === creature.ruleset.fatigue?.pool && isDown(creature))) return null;
  if (!burn && held.value - cost >= held.min) return { pool, cost, burns: null };
  const burns = burn ?? creature.ruleset.burns[pool];
  if (burns === undefined || (!burn && held.value >= spentBelow)) return null;
  return (storedScores[burns] ?? 0) - cost >= creature.ruleset.scores.min ? { pool, cost, burns } : null;
}

export function paying(...payments: Payment[]): Change & { kind: "pay" } {
  const cost = sumAmounts(...payments.map((each) => (each.burns ? {} : { [each.pool]: each.cost })));
  const burn = sumAmounts(...payments.map((each) => (each.burns ? { [each.burns]: each.cost } : {})));
  return { kind: "pay", ...(!isEmpty(cost) && { cost }), ...(!isEmpty(burn) && { burn }) };
}

function isEmpty(amounts: object): boolean {
  return Object.keys(amounts).length === 0;
}
