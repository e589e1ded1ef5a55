import { sharingTurnWith } from "../../data/combatants.ts";
import { isNewer } from "../../data/format.ts";
import type { PlayableActor } from "../../data/types.ts";

/** A turn that this user plays, or as a GM may end. */
export interface Turn {
  /** It differs from one turn to the next. */
  readonly key: string;
  readonly combat: Combat.Implementation;
  readonly combatant: Combatant.Implementation;
  /** Null if the user can only end the turn, as a GM can while its player is there to play it. */
  readonly actor: PlayableActor | null;
  /** The like NPCs whose turns come next. */
  readonly followers: Combatant.Implementation[];
}

export function currentTurn(): Turn | null {
  const combat = ui.combat?.viewed;
  const combatant = combat?.started ? combat.combatant : null;
  if (!combat || !combatant?.isOwner) return null;
  const { actor } = combatant;
  const isPlayers =
    game.user.isGM &&
    game.users.some((user) => user.active && !user.isGM && !!actor?.testUserPermission(user, "OWNER"));
  const plays = actor?.isPlayable() && !isPlayers && !isNewer(actor);
  return {
    key: `${combat.id}.${combat.round}.${combatant.id}`,
    combat,
    combatant,
    actor: plays ? actor : null,
    followers: plays && game.user.isGM ? sharingTurnWith(combat, combatant) : [],
  };
}
