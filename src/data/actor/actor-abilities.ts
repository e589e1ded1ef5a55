import { isUsable, type HeldAbility } from "../../rules/abilities/ability.ts";
import { gameAbilities } from "../../rules/abilities/game-abilities.ts";
import { actsByItself } from "../../rules/abilities/offers.ts";
import type { Creature } from "../../rules/creature/creature.ts";
import { mayChoose } from "../item/disguise.ts";
import { heldAbilities } from "../item/held-abilities.ts";
import type { PlayableActor } from "../types.ts";

/** Every preparation makes a new Creature, so a list lasts just as long as it is right, and preparing pays nothing. */
const gathered = new WeakMap<Creature, readonly HeldAbility[]>();

/** The game's abilities, which include those of its conditions, and then those of the items. */
export function abilitiesOf(actor: PlayableActor): readonly HeldAbility[] {
  const { creature } = actor.system;
  let abilities = gathered.get(creature);
  if (abilities) return abilities;
  const ofItems = actor.items.contents.flatMap((item) =>
    isAtHand(actor, item) ? heldAbilities(item).filter((held) => item.isInUse || worksUnworn(held)) : [],
  );
  gathered.set(creature, (abilities = [...gameAbilities(creature.ruleset), ...ofItems.filter(isInPlay)]));
  return abilities;
}

export function isGmsNpc(actor: Actor.Implementation | null): boolean {
  return actor?.type === "npc" && !actor.hasPlayerOwner;
}

export function isAtHand({ system }: PlayableActor, item: Item.Implementation): boolean {
  if (item.isPhysical() && item.system.quantity < 1) return false;
  return system.placements.get(item.id ?? "")?.carry !== "left";
}

/** Using an item, or striking with it, takes it in hand. */
function worksUnworn({ ability }: HeldAbility): boolean {
  const isUsed = isUsable(ability) || (ability.when === "used" && ability.usesUpItem);
  return isUsed || ability.carried || ability.tags.all.includes("item");
}

/** A secret ability that has to be chosen is offered only on a GM's client. */
function isInPlay({ ability }: HeldAbility): boolean {
  return mayChoose(ability) || actsByItself({}, ability);
}
