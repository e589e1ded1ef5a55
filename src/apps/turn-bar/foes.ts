import type { PlayableActor } from "../../data/types.ts";
import { measure } from "../../play/base/measure.ts";
import { areFriends } from "../../play/combat/position.ts";
import { isDown } from "../../rules/combat/damage.ts";
import { bandAt, type Reach } from "../../rules/combat/distance.ts";

/** One who attacks, with the reach of what they attack with. */
export interface Attacker {
  readonly actor: PlayableActor;
  readonly token: TokenDocument.Implementation | null;
  readonly reach: Reach;
  /** An area is measured by its shape, where a ruler may count a diagonal square as one. Null leaves it to `reach`. */
  readonly catches?: (foe: TokenDocument.Implementation) => boolean | null;
}

export interface Foe {
  readonly token: TokenDocument.Implementation;
  readonly actor: PlayableActor;
  /** The token of the nearest attacker. */
  readonly from: Attacker["token"];
  /** From the nearest attacker. It is null on a scene whose units are not known. */
  readonly metres: number | null;
  readonly reachedBy: PlayableActor[];
}

/** The standing combatants of another side whom this user can see and an attacker can reach, nearest first and neutral ones last. */
export function foesInReach(combat: Combat.Implementation, attackers: readonly Attacker[]): Foe[] {
  const foes = combat.turns.flatMap(({ token, actor, hidden, isDefeated }): Foe | [] => {
    if (!token?.object?.isVisible || (hidden && !game.user.isGM) || isDefeated) return [];
    if (!actor?.isPlayable() || isDown(actor.system.creature) || attackers.some((each) => each.actor === actor))
      return [];
    const reaching = attackers.flatMap((attacker) => {
      if (attacker.token?.parent !== token.parent || areFriends(attacker.token, token)) return [];
      const distance = measure(attacker.token, token);
      const isReached = attacker.catches?.(token) ?? (!distance || bandAt(distance, attacker.reach) !== "beyond");
      return isReached ? { ...attacker, distance } : [];
    });
    const [nearest] = reaching.toSorted((a, b) => (a.distance?.metres ?? 0) - (b.distance?.metres ?? 0));
    if (!nearest) return [];
    const reachedBy = [...new Set(reaching.map((each) => each.actor))];
    return { token, actor, from: nearest.token, metres: nearest.distance?.metres ?? null, reachedBy };
  });
  const isNeutral = ({ token }: Foe): number => Number(token.disposition === CONST.TOKEN_DISPOSITIONS.NEUTRAL);
  return foes.toSorted((a, b) => isNeutral(a) - isNeutral(b) || (a.metres ?? 0) - (b.metres ?? 0));
}
