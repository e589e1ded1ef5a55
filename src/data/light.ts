import * as v from "valibot";
import { SYSTEM_ID } from "../settings.ts";
import { effectsOn, hasRunOut } from "./timed-effect.ts";

// A light is an Active Effect with a flag. A spell's is on the actor. A torch's is on the item, and so goes where that goes.

type Effect = ActiveEffect.Implementation;

const Metres = v.pipe(v.number(), v.finite(), v.minValue(0));

/** Both are measured from the token, as Foundry has them. */
const Light = v.object({ bright: Metres, dim: Metres });
export type Light = v.InferOutput<typeof Light>;

/** It reads an effect's source data too. */
export function lightOf(effect: object): Light | null {
  const stored = foundry.utils.getProperty(effect, `flags.${SYSTEM_ID}.light`);
  return v.is(Light, stored) ? stored : null;
}

/** An item's light while it has time left, whether it is burning or has been put out. */
export function flameOf({ effects }: Item.Implementation): Effect | undefined {
  return effects.find((effect) => lightOf(effect) !== null && !hasRunOut(effect));
}

/** In a container, left behind or gone. */
export function isCovered(item: Item.Implementation): boolean {
  if (!item.isPhysical()) return false;
  const { container, carry, quantity } = item.system;
  return quantity < 1 || carry === "left" || item.actor?.items.has(container ?? "") === true;
}

/** The furthest that any of an actor's lights reach. */
export function lightAround(actor: Actor.Implementation): Light | null {
  const lights = effectsOn(actor).flatMap((effect) => {
    const light = lightOf(effect);
    return light &&
      !effect.disabled &&
      !hasRunOut(effect) &&
      !(effect.parent instanceof Item && isCovered(effect.parent))
      ? light
      : [];
  });
  const furthest = (key: keyof Light): number => Math.max(...lights.map((light) => light[key]));
  return lights.length > 0 ? { bright: furthest("bright"), dim: furthest("dim") } : null;
}
