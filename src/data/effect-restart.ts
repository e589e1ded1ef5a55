import { roundsOf, secondsOf, updateForDuration } from "../compat/effect-duration.ts";
import { begunAt } from "../rules/creature/lifetime.ts";
import { actorOf } from "./bearer.ts";
import { lightOf, provenanceOf } from "./effect-flags.ts";
import { dataForLifetime, isPattern, lifetimeOf, secondsLeft } from "./effect-lifetime.ts";
import { momentOf } from "./moment.ts";

/** What else an update by hand must change for an effect that has a length. */
export function restartFor(effect: ActiveEffect.Implementation, changes: ActiveEffect.UpdateData): object {
  const bearer = actorOf(effect.parent);
  const [seconds, rounds] = [secondsOf(effect, changes) ?? undefined, roundsOf(effect, changes) ?? undefined];
  if (!bearer || isPattern(effect) || !(seconds ?? rounds)) return {};
  const before = lifetimeOf(effect);
  const restart = dataForLifetime(begunAt(momentOf(bearer), { ...before, seconds, rounds }));
  // A flame keeps the time that it has left while it is out.
  if (seconds && isFlame(effect) && changes.disabled && !effect.disabled) {
    const count = Math.min(secondsLeft(effect) ?? seconds, seconds);
    return foundry.utils.mergeObject(restart, updateForDuration({ count, units: "seconds" }));
  }
  // Switching does not make a potion last longer.
  const isSwitchedOn = effect.disabled && changes.disabled === false && (isFlame(effect) || !provenanceOf(effect));
  return isSwitchedOn || seconds !== before.seconds || rounds !== before.rounds ? restart : {};
}

export function isFlame(effect: ActiveEffect.Implementation): boolean {
  return effect.parent instanceof Item && lightOf(effect) !== null;
}
