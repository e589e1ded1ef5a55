/** The actor that an effect's parent is, or belongs to. */
export function actorOf(bearer: unknown): Actor.Implementation | null {
  if (bearer instanceof Item) return bearer.actor;
  return bearer instanceof Actor.implementation ? bearer : null;
}
