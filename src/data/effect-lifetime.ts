// Nothing is written when an effect ends. Each client works that out from the clock, the combat and the effect that it
// ends with. So it makes no difference who moved them or whether a GM is online, and an Undo brings the effect back.

import * as v from "valibot";
import {
  roundsOf,
  secondsOf,
  startOf,
  updateForDuration,
  updateForStart,
  type StoredEffect,
} from "../compat/effect-duration.ts";
import { Anchor, CombatTurn, hasExpired, secondsRemaining, type Lifetime } from "../rules/creature/lifetime.ts";
import { SYSTEM_ID } from "../settings.ts";
import { actorOf } from "./bearer.ts";
import { actorAt } from "./card/card-actors.ts";
import { lightOf } from "./effect-flags.ts";
import { givesEffectsOnUse } from "./item/item-abilities.ts";
import { momentOf } from "./moment.ts";

type ActiveEffectDocument = ActiveEffect.Implementation;

/** The rest of a lifetime. Its length is Foundry's own duration, so that any sheet or module can edit that. */
const StoredLifetime = v.object({
  start: v.nullish(v.number()),
  since: v.nullish(CombatTurn),
  endsWith: v.nullish(Anchor),
});

/** It also reads an effect that has not been built, given as `{ _source }`. */
export function lifetimeOf(effect: StoredEffect, bearer?: { readonly uuid: string } | null): Lifetime {
  const stored = foundry.utils.getProperty(effect._source, `flags.${SYSTEM_ID}.lifetime`);
  const { start: noted, since, endsWith } = v.is(StoredLifetime, stored) ? stored : {};
  const [start, seconds, rounds] = [noted ?? startOf(effect), secondsOf(effect), roundsOf(effect)];
  return {
    ...(start !== null && { start }),
    ...(seconds ? { seconds } : rounds && { rounds, ...(since && { since }) }),
    ...(endsWith && { endsWith: endsWith.actor === bearer?.uuid ? { ...endsWith, actor: "" } : endsWith }),
  };
}

/** The data that stores when a lifetime began and what it ends with. Foundry merges flags, so what is absent is null. */
export function dataForLifetime({ start, since, endsWith }: Lifetime): object {
  const lifetime = { start: start ?? null, since: since ?? null, endsWith: endsWith ?? null };
  return { ...(start !== undefined && updateForStart(start)), flags: { [SYSTEM_ID]: { lifetime } } };
}

/** The same, with its length. */
export function dataForWholeLifetime(lifetime: Lifetime): object {
  const { seconds, rounds } = lifetime;
  const length = updateForDuration({ count: seconds ?? rounds ?? null, units: seconds ? "seconds" : "rounds" });
  return foundry.utils.mergeObject(length, dataForLifetime(lifetime));
}

export function hasRunOut(effect: ActiveEffectDocument): boolean {
  const bearer = actorOf(effect.parent);
  if (effect.disabled || !bearer || isPattern(effect)) return false;
  const lifetime = lifetimeOf(effect, bearer);
  if (!canEnd(lifetime)) return false;
  return (
    hasExpired(lifetime, momentOf(bearer)) || (lifetime.endsWith !== undefined && !hasAnchor(bearer, lifetime.endsWith))
  );
}

export function canEnd({ seconds, rounds, endsWith }: Lifetime): boolean {
  return (seconds ?? rounds ?? endsWith) !== undefined;
}

/** Of the world's time. It is null for an effect that has no length or has not begun. */
export function secondsLeft(effect: ActiveEffectDocument): number | null {
  const bearer = actorOf(effect.parent);
  return bearer && secondsRemaining(lifetimeOf(effect), momentOf(bearer));
}

/** A spell's or a potion's own effect is only the pattern for those that it hands out. */
export function isPattern({ parent, _source }: ActiveEffectDocument): boolean {
  return parent instanceof Item && givesEffectsOnUse(parent) && lightOf(_source) === null;
}

/** Whether an effect does nothing because of its item: the item is not in use, or only hands the effect out. */
export function isDormant({ parent }: ActiveEffectDocument): boolean {
  return parent instanceof Item && (!parent.isInUse || givesEffectsOnUse(parent));
}

/** Those of the actor and of all its items, whether or not they apply. */
export function effectsOn({ effects, items }: Actor.Implementation): ActiveEffectDocument[] {
  return [...effects, ...items.contents.flatMap((item) => item.effects.contents)];
}

/** An unlinked token is read from its stored data, since building its actor in the middle of preparing another could loop. */
function hasAnchor(bearer: Actor.Implementation, { actor: uuid, effect }: Anchor): boolean {
  const fixedId = CONFIG.statusEffects.find((status) => status.id === effect)?._id;
  const id = typeof fixedId === "string" ? fixedId : effect;
  const [, scene, token] = /^Scene\.(\w+)\.Token\.(\w+)/.exec(uuid) ?? [];
  if (scene && token) {
    const stored = game.scenes.get(scene)?.tokens.get(token)?._source.delta?.effects ?? [];
    return stored.some((each) => each._id === id && !each.disabled && !("_tombstone" in each && each._tombstone));
  }
  const anchor = (uuid ? actorAt(uuid) : bearer)?.effects.get(id);
  return anchor !== undefined && !anchor.disabled && !lifetimeOf(anchor).endsWith && !hasRunOut(anchor);
}
