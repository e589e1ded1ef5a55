/** Unlinked tokens share an actor id, so cards and commands name actors by UUID. */
export function actorAt(uuid: string | undefined): Actor.Implementation | null {
  if (!uuid) return null;
  const found: unknown = foundry.utils.fromUuidSync(uuid, { strict: false });
  return found instanceof Actor.implementation && !found.pack ? found : null;
}

/**
 * An actor that a card names, if the card can be believed about it. An author can edit their own message, so a card
 * speaks only for the actors that its author owns; a GM's speaks for all.
 */
export function actorOnCard(
  message: { readonly author: User.Implementation | null },
  uuid: string | undefined,
): Actor.Implementation | null {
  const actor = actorAt(uuid);
  return actor && message.author && actor.testUserPermission(message.author, "OWNER") ? actor : null;
}
