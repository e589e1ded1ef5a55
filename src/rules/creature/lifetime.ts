import * as v from "valibot";
import { haveRoundsPassed, TOP_OF_ROUND, type Turn } from "../combat/turns.ts";
import { MINUTE } from "../time.ts";

export const CombatTurn = v.object({
  combat: v.string(),
  round: v.number(),
  turn: v.number(),
  /** The combatant who was acting. It marks the place if the order changes, and its initiative does if it leaves. */
  combatant: v.nullable(v.string()),
  initiative: v.optional(v.number()),
  /** Rounds that are counted from this turn run out as it ends, and not as it starts. */
  isToItsEnd: v.optional(v.boolean()),
});
export type CombatTurn = v.InferOutput<typeof CombatTurn>;

/** What an effect ends with, such as the Concentrating of a spell's caster. */
export const Anchor = v.object({
  /** A UUID. It is blank for the bearer itself, so that a duplicate of an actor does not depend on the original. */
  actor: v.string(),
  /** The id of one of that actor's effects, or the key of a condition that is switched on. */
  effect: v.string(),
});
export type Anchor = v.InferOutput<typeof Anchor>;

/** When something that lasts will end. With no part given, it lasts until it is removed. */
export const Lifetime = v.object({
  /** The world time at which it began.  */
  start: v.optional(v.number()),
  seconds: v.optional(v.number()),
  rounds: v.optional(v.number()),
  /** Where its rounds began, if its bearer was in a combat. Otherwise the clock counts them. */
  since: v.optional(CombatTurn),
  endsWith: v.optional(Anchor),
});
export type Lifetime = v.InferOutput<typeof Lifetime>;

export interface CombatPosition extends Turn {
  readonly id: string;
  /** The ids of the combatants, in the order in which they act. */
  readonly order: readonly string[];
  /** Their initiatives, in the same order. */
  readonly initiatives?: readonly (number | null)[];
  /** The turn is just starting. What ends now still counts, so two rounds of burning hurt twice. */
  readonly isStarting?: boolean;
}

/** The present, as one creature has it. */
export interface Moment {
  readonly time: number;
  /** The seconds of a round. */
  readonly roundLength: number;
  /** The combats under way in which it takes part. The first is the one that is being played. */
  readonly combats: readonly CombatPosition[];
}

/** A combat can be left open for days. Rounds are over once the clock is this far past their end. */
const ABANDONED_AFTER = 10 * MINUTE;

export function hasExpired(lifetime: Lifetime, now: Moment): boolean {
  const { rounds, since } = lifetime;
  const left = secondsRemaining(lifetime, now) ?? Infinity;
  if (!rounds || !since) return left <= 0;
  const combat = now.combats.find(({ id }) => id === since.combat);
  if (!combat || left <= -ABANDONED_AFTER) return true;
  const turn = combat.isStarting || since.isToItsEnd ? Math.max(combat.turn - 1, TOP_OF_ROUND) : combat.turn;
  return haveRoundsPassed(rounds, { round: since.round, turn: placeOf(since, combat) }, { round: combat.round, turn });
}

/** Null for what has no length, or has not begun. */
export function secondsRemaining(lifetime: Lifetime, { time, roundLength }: Moment): number | null {
  const length = lengthOf(lifetime, roundLength);
  return length === null || lifetime.start === undefined ? null : lifetime.start + length - time;
}

export function lengthOf({ seconds, rounds }: Lifetime, roundLength: number): number | null {
  return seconds ?? ((rounds ?? 0) * roundLength || null);
}

/** The lifetime of something that begins now. */
export function begunAt({ time, combats: [combat] }: Moment, span: Lifetime & { toTurnEnd?: boolean }): Lifetime {
  const { seconds, rounds, endsWith, toTurnEnd } = span;
  const since = combat && { ...turnOf(combat), ...(toTurnEnd && { isToItsEnd: true }) };
  return {
    start: time,
    ...(seconds ? { seconds } : rounds ? { rounds, ...(since && { since }) } : {}),
    ...(endsWith && { endsWith }),
  };
}

/** The moment at which these lifetimes began together, as far as they tell. The rest of it is as it is now. */
export function whenBegun(lifetimes: readonly Lifetime[], now: Moment): Moment {
  const { start: time = now.time, rounds, since } = lifetimes.find((each) => each.rounds) ?? lifetimes[0] ?? {};
  if (!since) return { ...now, time, ...(rounds && { combats: [] }) };
  const combat = now.combats.find(({ id }) => id === since.combat) ?? { id: since.combat, ...since, order: [] };
  const then = { ...combat, round: since.round, turn: placeOf(since, combat), isStarting: false };
  return { ...now, time, combats: [then, ...now.combats.filter((other) => other !== combat)] };
}

export function turnOf({ id, round, turn, order, initiatives }: CombatPosition): CombatTurn {
  const initiative = initiatives?.[turn] ?? undefined;
  return { combat: id, round, turn, combatant: order[turn] ?? null, ...(initiative !== undefined && { initiative }) };
}

/** Where an earlier turn stands in the order now. One whose combatant has left falls to whoever would act after it. */
function placeOf({ turn, combatant, initiative }: CombatTurn, { order, initiatives }: CombatPosition): number {
  const place = combatant === null ? -1 : order.indexOf(combatant);
  if (place >= 0) return place;
  if (initiative === undefined || !initiatives) return turn;
  const ahead = initiatives.filter((each) => each !== null && each > initiative).length;
  const level = initiatives.filter((each) => each === initiative).length;
  return Math.min(Math.max(turn, ahead), ahead + level);
}

/**
 * A lifetime for a creature at this moment that ends with the last of these. Where its own combat cannot count them all,
 * it goes by the clock, and allows a round more for the turn on which one of them ends.
 */
export function outlasting(lifetimes: readonly Lifetime[], now: Moment): Lifetime | undefined {
  const combat = now.combats.find(({ id }) => lifetimes.every(({ since }) => since?.combat === id));
  const spans = lifetimes.map(({ start, seconds, rounds, since }): Lifetime => {
    if (seconds || !rounds) return { start, ...(seconds && { seconds }) };
    return combat ? { start, rounds, since } : { start, rounds: since ? rounds + 1 : rounds };
  });
  const endOf = ({ rounds = 0, since, ...span }: Lifetime): number =>
    combat && since
      ? since.round + rounds + (placeOf(since, combat) + (since.isToItsEnd ? 0.5 : 0)) / (combat.order.length + 2)
      : (secondsRemaining({ ...span, rounds }, now) ?? Infinity);
  return spans.toSorted((a, b) => endOf(b) - endOf(a) || 0)[0];
}
