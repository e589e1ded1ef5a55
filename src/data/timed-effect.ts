import { secondsLeft } from "../compat/effect-duration.ts";

/**
 * Nothing is written when an effect's time is up: each client works that out from the clock. So it makes no difference
 * who moved the clock or whether a GM is online, and the effect is back if the clock is turned back.
 */
export function hasRunOut(effect: ActiveEffect.Implementation): boolean {
  return !effect.disabled && (secondsLeft(effect) ?? Infinity) <= 0;
}

/** Those of the actor and of all its items, whether or not they apply. */
export function effectsOn({ effects, items }: Actor.Implementation): ActiveEffect.Implementation[] {
  return [...effects, ...items.contents.flatMap((item) => item.effects.contents)];
}
