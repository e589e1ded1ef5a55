import type { Creature } from "../creature/creature.ts";

/** A point in a combat. The start of a round, before anyone acts, is `TOP_OF_ROUND`. */
export interface Turn {
  readonly round: number;
  readonly turn: number;
}

export const TOP_OF_ROUND = -1;

/** A round is over when the order has come back to where it began. */
export function haveRoundsPassed(rounds: number, since: Turn, now: Turn): boolean {
  return (now.round - since.round - rounds || now.turn - since.turn) >= 0;
}

export function tieBreaks(creature: Creature): number[] {
  return creature.ruleset.initiative.ties.map((text) => creature.evaluate(text));
}

/** For sorting: the first tie-break that differs decides, and the higher goes first. */
export function compareTieBreaks(a: readonly number[], b: readonly number[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const difference = (b[index] ?? 0) - (a[index] ?? 0);
    if (difference) return difference;
  }
  return 0;
}
