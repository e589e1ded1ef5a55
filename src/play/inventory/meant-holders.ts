// The actor in the sidebar is only the pattern for its unlinked tokens, each of which would show a copy of what it got.

import type { Holder } from "../../data/types.ts";
import { Refusal } from "../../rules/refusal.ts";
import { isMaskedFor, nameFor, publicName } from "../base/names.ts";
import { requireHolder } from "./holders.ts";

/** Who may give or get something for an actor: its selected tokens, or those on the scene, or those on other scenes. */
export function holdersMeant(actor: Actor.Implementation): Actor.Implementation[] {
  if (actor.token || actor.pack) return [actor];
  const all = unlinkedOf(actor, game.scenes.contents);
  const near = all.filter(({ token }) => token?.parent === canvas.scene);
  const selected = near.filter((each) => canvas.tokens?.controlled.some((token) => token.actor === each));
  return [selected, near, all.filter(({ isOwner }) => isOwner)].find(({ length }) => length > 0) ?? [actor];
}

/** The same for a macro, which is refused where a sheet would ask. */
export function requireMeantHolder(subject: unknown): Holder {
  const actor = requireHolder(subject);
  const [meant, another] = holdersMeant(actor);
  if (another) throw new Refusal("severalMeant", { name: nameFor(actor, game.user) });
  return requireHolder(meant);
}

/** A token's own copy of an item of the actor that it was made from. */
export function sameItemOn(actor: Actor.Implementation, { id, name }: Item.Implementation): Item.Implementation {
  const item = actor.items.find((each) => each.id === id) ?? actor.items.getName(name);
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
