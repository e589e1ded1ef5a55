/** The effect that switching a status on has made. Every status of ours has a fixed id for it. */
export function effectOfStatus(
  { effects }: Actor.Implementation,
  { _id }: CONFIG.StatusEffect,
): ActiveEffect.Implementation | undefined {
  return typeof _id === "string" ? effects.get(_id) : undefined;
}

/** The statuses that an actor has by their own switch. `actor.statuses` also holds those that other effects give. */
export function switchedConditions(actor: Actor.Implementation): string[] {
  return CONFIG.statusEffects.filter((status) => effectOfStatus(actor, status)).map(({ id }) => id);
}
