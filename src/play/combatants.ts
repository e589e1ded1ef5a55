import type { PlayableActor } from "../documents/actor.ts";

/** Each once, though a linked actor may have several tokens in the fight. */
export function actorsIn(combat: Combat.Implementation): PlayableActor[] {
  const actors = new Set(combat.combatants.contents.map(({ actor }) => actor));
  return [...actors].filter((actor): actor is PlayableActor => actor?.isPlayable() ?? false);
}

/** The combat under way in which an actor takes part. */
export function combatOf(actor: Actor.Implementation): Combat.Implementation | undefined {
  const combats = game.combats.contents.filter(
    (combat) => combat.started && combat.combatants.some((combatant) => combatant.actor?.uuid === actor.uuid),
  );
  return combats.find(({ active }) => active) ?? combats[0];
}

export function isFallenNpc(actor: Actor.Implementation | null): boolean {
  return actor?.type === "npc" && actor.isPlayable() && actor.system.creature.pools.health?.value === 0;
}
