import { actorAt } from "../../data/card/card-actors.ts";
import { SYSTEM_ID } from "../../settings.ts";

/** Whether a user may know an actor's scores, ranks and target numbers. Of an actor that is gone, only a GM may. */
export function seesNumbers(uuid: string, user: User.Implementation): boolean {
  if (!uuid || user.isGM || game.settings.get(SYSTEM_ID, "openNpcs")) return true;
  const actor = actorAt(uuid);
  return actor !== null && (actor.type !== "npc" || actor.testUserPermission(user, "OBSERVER"));
}
