import type { Change } from "../../rules/creature/alteration.ts";

/** A change, and whose it was. Unlinked tokens share an actor id, so cards name actors by UUID. */
export interface ActorChange extends Change {
  actor: string;
  /** Names the change if it was damage above the Wound Threshold, so that what followed from it can be found. */
  heavyBlow?: string;
  /** The heavy blow that it took back. */
  liftedBlow?: string;
  /** The wound that it removed had come from heavy blows. */
  mendsBlows?: boolean;
  /** 1 if it began a game session, and -1 if it took one back. */
  sessions?: number;
  /** What it turned `system.rested` to. */
  rested?: boolean;
}

export function actorAt(uuid: string): Actor.Implementation | null {
  if (!uuid) return null;
  const found: unknown = foundry.utils.fromUuidSync(uuid, { strict: false });
  return found instanceof Actor.implementation && !found.pack ? found : null;
}

/**
 * An actor that a card names, if the card can be believed about it. An author can edit their own message, so a card
 * speaks only for the actors that its author owns; a GM's speaks for all.
 */
export function actorOnCard(
  message: Pick<ChatMessage.Implementation, "author">,
  uuid: string,
): Actor.Implementation | null {
  const actor = actorAt(uuid);
  return actor && message.author && actor.testUserPermission(message.author, "OWNER") ? actor : null;
}
