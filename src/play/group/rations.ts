import { suppliesOf } from "../../data/actor/at-hand.ts";
import { lifetimeOf } from "../../data/effect-lifetime.ts";
import { isLent } from "../../data/item/lent.ts";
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
  const daysOnLentFood = new Map<Meals, number>();
  const feed = (eater: Meals, carrier: PlayableActor): void => {
    const stacks = eater.hungry > 0 ? suppliesOf(carrier, RATIONS) : [];
    for (const stack of stacks.toSorted((a, b) => daysOf(a, carrier) - daysOf(b, carrier) || 0)) {
      const there = left.get(stack) ?? stack.system.quantity;
      const [lasts, fed] = [daysOf(stack, carrier), daysOnLentFood.get(eater) ?? 0];
      const count = Math.min(eater.hungry, there, Math.max(lasts - fed, 0));
      if (lasts < Infinity) daysOnLentFood.set(eater, fed + count);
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

/** How many days begin while a stack is there. One that an effect lends is eaten first, and only until that ends. */
function daysOf(stack: PhysicalItem, carrier: PlayableActor): number {
  const effect = isLent(stack) ? carrier.effects.get(idOf(stack)) : undefined;
  const seconds = effect && secondsRemaining(lifetimeOf(effect), momentOf(carrier));
  return Math.ceil((seconds ?? Infinity) / DAY);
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
