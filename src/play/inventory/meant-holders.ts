// The actor in the sidebar is only the pattern for its unlinked tokens, each of which would show a copy of what it got.

import { mayStandIn } from "../../data/item/likeness.ts";
import type { Holder } from "../../data/types.ts";
import { Refusal } from "../../rules/refusal.ts";
import { isMaskedFor, nameFor, publicName } from "../base/names.ts";
import { requireHeld, requireHolder } from "./holders.ts";

/**
 * Who may give or get something for an actor: its selected tokens, or those on the scene, or those on other scenes. An actor
 * that has a linked token on the scene is in play itself, and its unlinked tokens are only copies of it.
 */
export function holdersMeant(actor: Actor.Implementation): Actor.Implementation[] {
  if (actor.token || actor.pack || isLinkedOnScene(actor)) return [actor];
  const all = unlinkedOf(actor, game.scenes.contents);
  const near = all.filter(({ token }) => token?.parent === canvas.scene);
  const selected = near.filter(isSelected);
  const far = actor.prototypeToken.actorLink ? [] : all.filter(({ isOwner }) => isOwner);
  return [selected, near, far].find(({ length }) => length > 0) ?? [actor];
}

export function isLinkedOnScene({ id }: Actor.Implementation): boolean {
  return game.scenes.viewed?.tokens.some(({ actorLink, actorId }) => actorLink && actorId === id) ?? false;
}

/** The same for a macro, which is refused where a sheet would ask. */
export function requireMeantHolder(subject: unknown): Holder {
  const actor = requireHolder(subject);
  const [meant, another] = holdersMeant(actor);
  if (another) throw new Refusal("severalMeant", { name: nameFor(actor, game.user) });
  return requireHolder(meant);
}

/** The same for a member of a group, which can stand for several selected tokens. */
export function requireMeantMembers(actor: Actor.Implementation): Actor.Implementation[] {
  const meant = holdersMeant(actor);
  if (meant.length > 1 && !meant.every(isSelected))
    throw new Refusal("severalMeant", { name: nameFor(actor, game.user) });
  return meant;
}

/** An item as the token that is meant holds it. */
export function requireMeantItem(subject: unknown): ReturnType<typeof requireHeld> {
  const held = requireHeld(subject);
  const holder = requireMeantHolder(held.actor);
  return holder === held.actor ? held : requireHeld(sameItemOn(holder, held));
}

function isSelected(actor: Actor.Implementation): boolean {
  return canvas.tokens?.controlled.some((token) => token.actor === actor) ?? false;
}

/** A token's own copy of an item of the actor that it was made from. */
export function sameItemOn(actor: Actor.Implementation, original: Item.Implementation): Item.Implementation {
  const { id, name } = original;
  const item =
    actor.items.find((each) => each.id === id) ??
    actor.items.find((each) => each.name === name && mayStandIn(each, original));
  if (!item) throw new Refusal("shortcutItemGone", { name: publicName(actor), item: name });
  return item;
}

/** A player is never offered a hidden token. */
export function unlinkedOf(
  { id }: Actor.Implementation,
  scenes: readonly Scene.Implementation[],
): Actor.Implementation[] {
  return scenes
    .flatMap(({ tokens }) => tokens.filter(({ actorLink, actorId }) => !actorLink && actorId === id))
    .flatMap(({ actor }) => (actor && !isMaskedFor(actor, game.user) ? [actor] : []));
}
