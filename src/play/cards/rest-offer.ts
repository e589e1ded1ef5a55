import type { Card, PlayableActor } from "../../data/types.ts";
import { ownActor } from "./roll-cards.ts";

/** The wound that a rest's card offers to remove from an actor: one that it had when it rested. */
export function woundOn(
  card: Card<"action">,
  uuid: string,
  user: User.Implementation,
): { actor: PlayableActor; wound: string } | null {
  const { action, changes } = card.system;
  const [first, ...later] = changes.filter((change) => change.actor === uuid);
  const isOffered = first?.kind === "action" && first.wounded && !first.undone && later.length === 0;
  const actor = isOffered ? ownActor(card, uuid, user) : null;
  const { wound, mendedBy } = actor?.system.creature.ruleset.harm ?? {};
  return actor && wound && action === `rest.${mendedBy}` && actor.statuses.has(wound) ? { actor, wound } : null;
}
