// The actor in the sidebar is only the pattern for its unlinked tokens. If it acted itself, a card would show its true
// name, and every one of its tokens would pay. So a sheet, the hotbar and a link all ask here who is meant.

import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { requirePlayable } from "../../play/base/checks.ts";
import { holdersMeant, isLinkedOnScene, unlinkedOf } from "../../play/inventory/meant-holders.ts";
import { actorOptions } from "../base/actor-names.ts";
import { selectField } from "../base/fields.ts";
import { ask } from "../dialogs/question.ts";
import { selectedActors } from "./chosen-tokens.ts";

/** The actors of the selected tokens that were made from the actor with this id. */
export function selectedLike(id: string | null | undefined): PlayableActor[] {
  return selectedActors().filter((actor) => actor.id === id);
}

/**
 * Who acts for an actor: its selected tokens, or else its one unlinked token on the scene. If there are several, the user
 * is asked. A token's own actor, and one with no unlinked token there, acts for itself. It is empty if the user backs out.
 */
export async function actorsMeant(subject: Actor.Implementation | null): Promise<PlayableActor[]> {
  const actor = requirePlayable(subject);
  if (actor.token) return [actor];
  const selected = selectedLike(actor.id);
  if (selected.length > 0) return selected;
  const placed = isLinkedOnScene(actor) ? [] : unlinkedOf(actor, canvas.scene ? [canvas.scene] : []);
  const meant = placed.length > 0 ? await oneOf(placed) : actor;
  return meant ? [requirePlayable(meant)] : [];
}

/** The same for what only one can do at a time, such as a spell. */
export async function actorMeant(subject: Actor.Implementation | null): Promise<PlayableActor | null> {
  return oneOf(await actorsMeant(subject));
}

/** Who gives or gets something for an actor. If several may be meant, the user is asked. */
export async function holderMeant(actor: Actor.Implementation): Promise<Actor.Implementation | null> {
  return oneOf(holdersMeant(actor));
}

/** Asks which of several tokens is meant. It is null if there is none, or the user backs out. */
export async function oneOf<Each extends Actor.Implementation>(actors: readonly Each[]): Promise<Each | null> {
  if (actors.length < 2) return actors[0] ?? null;
  const options = actorOptions(actors);
  const acting = actors.find((actor) => actor === game.combat?.combatant?.actor) ?? actors[0];
  return ask({
    title: t("Meant.title"),
    text: t("Meant.hint"),
    verb: t("Card.next"),
    values: { uuid: String(acting?.uuid) },
    fields: ({ uuid }) => [selectField("uuid", t("Meant.token"), uuid, options)],
    answer: (values) => actors.find(({ uuid }) => uuid === values.uuid) ?? null,
  });
}
