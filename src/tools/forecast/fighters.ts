import { weaponsOf, type Weapon } from "../../data/actor/at-hand.ts";
import { profileOf } from "../../data/actor/profile.ts";
import { vitalsOf } from "../../data/actor/vitals.ts";
import type { PlayableActor } from "../../data/types.ts";
import {
  ammunitionFor,
  attackSkillOf,
  combatRule,
  contextOfStrike,
  defenceOf,
  wieldedBy,
} from "../../play/actions/weapons.ts";
import { averageOf, type Fighter } from "../../rules/forecast/fighter.ts";
import { Refusal } from "../../rules/refusal.ts";

/** An actor as a plain fighter. `copy` tells apart the second and later that are made of one actor. */
export function fighterOf(actor: PlayableActor, copy?: number): Fighter {
  const [profile, vitals, { creature }] = [profileOf(actor), vitalsOf(actor), actor.system];
  const weapon = usualWeaponOf(actor);
  const sharesRoll = actor.type === "npc" && combatRule(actor).automation.sharedInitiative;
  const id = copy === undefined ? profile.id : `${profile.id} ${copy}`;
  return {
    // Reading whether a player owns an actor goes through all users, so it is read once here.
    profile: { ...profile, id },
    vitals,
    creature,
    initiativeKey: sharesRoll ? String(actor.id) : id,
    attack: {
      weapon: wieldedBy(actor, weapon, {}),
      context: contextOfStrike(weapon, {}, ammunitionFor(actor, weapon)),
      defence: defenceOf(actor, weapon),
      terms: { skill: attackSkillOf(actor, weapon) },
    },
  };
}

/** Of the weapons that are wielded, or else of all, it is the one with the most damage. */
function usualWeaponOf(actor: PlayableActor): Weapon | null {
  const usable = weaponsOf(actor).flatMap((weapon) => {
    try {
      ammunitionFor(actor, weapon);
      return { weapon, damage: averageOf(wieldedBy(actor, weapon, {}).dice) };
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
  return (
    usable.toSorted((a, b) => Number(b.weapon.isInUse) - Number(a.weapon.isInUse) || b.damage - a.damage)[0]?.weapon ??
    null
  );
}
