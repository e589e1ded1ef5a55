import { isSummoned } from "../../../data/summons.ts";
import type { Holder } from "../../../data/types.ts";
import { isMaskedFor } from "../../../play/base/names.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { actorOptions } from "../../base/actor-names.ts";

/** The players' characters, or failing those, every character that this user can see. */
export function party(): Holder[] {
  const characters = holders(game.actors).filter(({ type }) => type === "character");
  const played = characters.filter(({ hasPlayerOwner }) => hasPlayerOwner);
  return played.length > 0 ? played : characters.filter(({ visible }) => visible);
}

/** Whom this user can hand an actor's gear to in one step: their companions, and from a companion their characters. */
export function partnersOf(actor: Holder): Holder[] {
  if (!actor.isOwner || actor.pack || (actor.type !== "character" && !actor.isCompanion)) return [];
  return [...(actor.isCompanion ? party() : []), ...companions()].filter((other) => other !== actor && other.isOwner);
}

function companions(): Holder[] {
  return holders(game.actors.filter(({ isCompanion, visible }) => isCompanion && visible));
}

/** Everyone that this user could drop an item on, and the party: targets first, then the likeliest. */
export function receivers(from: Actor.Implementation | null): Holder[] {
  const onScene = canvas.tokens?.placeables.filter(({ isVisible }) => isVisible) ?? [];
  const listed = game.actors.filter(
    ({ visible, type, prototypeToken }) => visible && (type !== "npc" || prototypeToken.actorLink),
  );
  const [targeted = [], placed = []] = [[...game.user.targets], onScene].map((tokens) =>
    tokens.map(({ actor }) => actor),
  );
  return holders([...targeted, ...party(), ...companions(), ...placed, ...listed]).filter(
    (actor) => actor !== from && !isSummoned(actor) && !isMaskedFor(actor, game.user),
  );
}

/** Whom this user is acting as, if that is plain: the one selected token, their character, or their only one. */
export function actingAs(): Holder | undefined {
  const own = (actors: Iterable<Actor.Implementation | null>): Holder[] =>
    holders(actors).filter((actor) => actor.isOwner && !actor.isLoot());
  const selected = canvas.tokens?.controlled.map(({ actor }) => actor) ?? [];
  return [own(selected), own([game.user.character]), own(party())].find(({ length }) => length === 1)?.[0];
}

export function receiverOptions(actors: readonly Holder[]): { value: string; label: string }[] {
  if (actors.length === 0) throw new Refusal("noReceiver");
  return actorOptions(actors);
}

function holders(actors: Iterable<Actor.Implementation | null>): Holder[] {
  return [...new Set(actors)].filter((actor) => actor?.isHolder()) as Holder[];
}
