import { isNewer } from "../../data/format.ts";
import { SYSTEM_ID } from "../../settings.ts";

/** Marks a document as temporary, with the id of the user whose self-check made it. */
export const MARK_PATH = `flags.${SYSTEM_ID}.selfCheck`;

type Temporary = Actor.Implementation | Scene.Implementation | ChatMessage.Implementation;

export function isTemporary(subject: Temporary): boolean {
  return foundry.utils.getProperty(subject, MARK_PATH) !== undefined;
}

/** The temporary documents that are this GM's to remove: another GM's check may still be running. */
export function leftovers(): Temporary[] {
  if (!game.user.isGM || isNewer()) return [];
  return [...game.messages, ...game.scenes, ...game.actors].filter((subject) => {
    const maker = foundry.utils.getProperty(subject, MARK_PATH);
    return typeof maker === "string" && (maker === game.user.id || !game.users.get(maker)?.active);
  });
}
