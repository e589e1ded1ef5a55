import { stacksCalled } from "../../data/actor/at-hand.ts";
import { lifetimeOf } from "../../data/effect-lifetime.ts";
import { isGone, isLent, withholdersOf } from "../../data/item/lent.ts";
import { momentOf } from "../../data/moment.ts";
import type { PhysicalItem, PlayableActor } from "../../data/types.ts";
import { counted } from "../../i18n.ts";
import { sumOf } from "../../rules/advancement/creation.ts";
import { secondsRemaining } from "../../rules/creature/lifetime.ts";
import { DAY } from "../../rules/time.ts";
import { idOf } from "../base/checks.ts";
import type { Acting } from "../cards/action-card.ts";

export const RATIONS = "rations";

export interface Meals {
  /** What is taken from this member's own stacks, whoever eats it. */
  readonly eaten: { stack: PhysicalItem; count: number }[];
  /** The days for which it has no ration. */
  hungry: number;
}

export const NO_MEALS: Meals = { eaten: [], hungry: 0 };

/** Each eats a ration a day: first its own, and then what the group's companions have left. */
export function shareRations(group: readonly PlayableActor[], days: number): Map<PlayableActor, Meals> {
  const living = group.filter(({ system }) => !system.creature.conditions.has("dead"));
  const meals = new Map<PlayableActor, Meals>(living.map((actor) => [actor, { eaten: [], hungry: days }]));
  const left = new Map<PhysicalItem, number>();
  // Lent food is eaten on the first days, and food that comes back on the last.
  const [firstDays, lastDays] = [new Map<Meals, number>(), new Map<Meals, number>()];
  const feed = (eater: Meals, carrier: PlayableActor): void => {
    for (const { stack, from, until } of eater.hungry > 0 ? foodOf(carrier) : []) {
      const there = left.get(stack) ?? stack.system.quantity;
      const [early, late] = [firstDays.get(eater) ?? 0, lastDays.get(eater) ?? 0];
      const open = Math.min(until - early, from > 0 ? days - from - late : Infinity);
      const count = Math.min(eater.hungry, there, Math.max(open, 0));
      if (from > 0) lastDays.set(eater, late + count);
      else if (until < Infinity) firstDays.set(eater, early + count);
      left.set(stack, there - count);
      eater.hungry -= count;
      if (count > 0) meals.get(carrier)?.eaten.push({ stack, count });
    }
  };
  for (const [actor, eater] of meals) feed(eater, actor);
  for (const carrier of living.filter(({ isCompanion }) => isCompanion))
    for (const eater of meals.values()) feed(eater, carrier);
  return meals;
}

/**
 * A carrier's rations, each with the days that begin while it is there, counted from 0. A stack that an effect lends goes
 * when that ends, and one that an effect has taken comes back. Those that are there for only some days come first.
 */
function foodOf(carrier: PlayableActor): { stack: PhysicalItem; from: number; until: number }[] {
  const daysOf = (effect: ActiveEffect.Implementation | undefined): number =>
    Math.ceil(((effect && secondsRemaining(lifetimeOf(effect), momentOf(carrier))) ?? Infinity) / DAY);
  return stacksCalled(carrier, RATIONS)
    .filter(
      (stack) => carrier.system.placements.get(idOf(stack))?.carry !== "left" && !(isLent(stack) && isGone(stack)),
    )
    .map((stack) => ({
      stack,
      from: Math.max(0, ...withholdersOf(stack).map(daysOf)),
      until: daysOf(isLent(stack) ? carrier.effects.get(idOf(stack)) : undefined),
    }))
    .toSorted((a, b) => a.until - b.until || b.from - a.from || 0);
}

/** Uses the rations up, and returns what the card says of them. */
export function planMeals({ participant, consequence }: Acting, { eaten }: Meals): { count?: number } {
  for (const { stack, count } of eaten) consequence.change(participant, { kind: "shift" }, { id: idOf(stack), count });
  const count = sumOf(eaten.map((each) => each.count));
  return count > 0 ? { count } : {};
}

export function hungerWarnings({ hungry }: Meals): string[] {
  return hungry > 0 ? [counted("Journey.hungry", hungry)] : [];
}
