import type { ActorChange } from "../../data/card/card-actors.ts";
import type { CardChange } from "../../data/card/card-changes.ts";
import type { PlayableActor } from "../../data/types.ts";
import { combatOf } from "./combatants.ts";

/** Names the round of combat that an actor is in; null outside combat. */
export function roundOf(actor: Actor.Implementation): string | null {
  const combat = combatOf(actor);
  return combat ? `${combat.id}.${combat.round}` : null;
}

export function dated(actor: PlayableActor, change: ActorChange): CardChange {
  const { gameSession, creature } = actor.system;
  const wounded = creature.conditions.has(creature.ruleset.harm.wound ?? "");
  return { ...change, round: roundOf(actor), gameSession, ...(wounded && { wounded }) };
}
