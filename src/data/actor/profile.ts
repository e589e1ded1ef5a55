import { gameAbilities } from "../../rules/abilities/game-abilities.ts";
import type { Creature } from "../../rules/creature/creature.ts";
import type { Effect } from "../../rules/creature/effects.ts";
import type { Profile } from "../../rules/history/profile.ts";
import { isStatusSwitch, provenanceOf } from "../effect-flags.ts";
import { canEnd, hasRunOut, isDormant, lifetimeOf } from "../effect-lifetime.ts";
import { plainEffect } from "../given-effect.ts";
import { contentsOf } from "../item/contents.ts";
import { isCursed, isUnidentified } from "../item/disguise.ts";
import { heldAbilities } from "../item/held-abilities.ts";
import type { PlayableActor } from "../types.ts";
import { abilitiesOf } from "./actor-abilities.ts";
import { itemsCalled, shieldOf, stackLike, suppliesOf, weaponsOf } from "./at-hand.ts";
import { storedTags } from "../tags.ts";

/** Every preparation makes a new Creature, so a profile lasts just as long as it is right, and preparing pays nothing. */
const profiles = new WeakMap<Creature, Profile>();

/** An actor as a plain value for the rules. */
export function profileOf(actor: PlayableActor): Profile {
  const { creature } = actor.system;
  const profile = profiles.get(creature) ?? buildProfile(actor);
  profiles.set(creature, profile);
  return profile;
}

function buildProfile(actor: PlayableActor): Profile {
  const { system, items } = actor;
  const { creature, baseline, skills } = system;
  const shield = shieldOf(actor);
  const wielded = weaponsOf(actor).filter(({ isInUse }) => isInUse);
  return {
    id: actor.uuid,
    ruleset: creature.ruleset,
    baseline,
    effects: standingEffectsOf(actor),
    switches: timedSwitchesOf(actor),
    storedScores: system.asPayer(creature).storedScores,
    skills,
    fortune: system.fortuneIn(creature),
    isNpc: actor.type === "npc",
    // A user can be given the actor, or made a GM, without its being prepared again.
    get hasPlayer() {
      return actor.hasPlayerOwner;
    },
    abilities: abilitiesOf(actor),
    limitedAbilities: [...gameAbilities(creature.ruleset), ...items.contents.flatMap(heldAbilities)].filter(
      ({ ability }) => ability.uses,
    ),
    shield: shield && { id: String(shield.id), rating: shield.system.protection.rating },
    wielded: wielded.flatMap(({ id, system: { quantity } }) => Array<string>(Math.min(quantity, 2)).fill(String(id))),
    item(id) {
      const item = items.get(id) as Item.Implementation | undefined;
      if (!item) return undefined;
      const [isPhysical, quantity] = [item.isPhysical(), item.isPhysical() ? item.system.quantity : 1];
      return {
        id,
        name: item.name,
        quantity,
        isPhysical,
        tags: storedTags(item),
        canBeDamaged: item.isType("weapon") || item.isType("armor"),
        isNatural: (item.isType("weapon") || item.isType("armor")) && item.system.natural,
        isUnidentified: isUnidentified(item),
        isCursed: isCursed(item),
        holdsCursed: contentsOf(item).some(isCursed),
        source: () => ({ ...item.toObject() }),
        abilities: heldAbilities(item),
      };
    },
    itemsCalled: (wanted) => itemsCalled(actor, wanted).map(({ id }) => String(id)),
    quantityLike: (source) => stackLike(actor, source)?.system.quantity ?? 0,
    supplies: (wanted) => suppliesOf(actor, wanted).map(({ id }) => String(id)),
  };
}

function timedSwitchesOf({ effects }: PlayableActor): Profile["switches"] {
  const timed = effects.filter((effect) => effect.active && canEnd(lifetimeOf(effect)) && isStatusSwitch(effect));
  const entries = timed.flatMap((effect) => [...effect.statuses].map((key) => [key, lifetimeOf(effect)] as const));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/**
 * A status's switch is among the conditions already, and counts here only for any changes that a user has added to it.
 * One whose time is up is not among them, and may still count for the turn that is starting.
 */
function standingEffectsOf(actor: PlayableActor): Effect[] {
  return [...actor.allApplicableEffects()].flatMap((effect) => {
    if (provenanceOf(effect) || !(effect.active || (hasRunOut(effect) && !isDormant(effect)))) return [];
    const plain = plainEffect(effect);
    if (!isStatusSwitch(effect) || !effect.active) return plain;
    return plain.changes.length > 0 ? { ...plain, statuses: [] } : [];
  });
}
