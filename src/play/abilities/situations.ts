import { asAbilityUser, isAtHand } from "../../data/actor/actor-abilities.ts";
import type { AbilityContext } from "../../data/card/activation.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { heldAbilities } from "../../data/item/item-abilities.ts";
import type { PlayableActor } from "../../data/types.ts";
import { usesKey } from "../../rules/abilities/costs.ts";
import type { AbilityUser } from "../../rules/abilities/offers.ts";
import type { Situation, When } from "../../rules/abilities/situation.ts";
import type { PlainTag } from "../../rules/abilities/tags.ts";
import type { Creature } from "../../rules/creature/creature.ts";
import type { Transaction } from "../changes/transaction.ts";
import { shieldOf, weaponsOf } from "../inventory/at-hand.ts";

/** Every preparation makes a new Creature, and a sheet asks once for each skill. */
const handTags = new WeakMap<Creature, PlainTag[]>();

/** An actor with its abilities, as a transaction leaves it so far. */
export function userIn(
  transaction: Transaction | null,
  actor: PlayableActor,
  { items = [] }: AbilityContext = {},
): AbilityUser {
  const user = asAbilityUser(actor);
  // The last arrow still does its work, though its stack is empty by the time that it hits.
  const usedUp = items.flatMap((id) => {
    const item = actor.items.get(id);
    return item && !isAtHand(actor, item) ? heldAbilities(item).filter(({ ability }) => !ability.usesUpItem) : [];
  });
  const spent = transaction?.usesSpent(actor);
  const abilities = [...user.abilities, ...usedUp].map((held) =>
    spent && held.item ? { ...held, item: { ...held.item, usesSpent: spent[usesKey(held)] ?? 0 } } : held,
  );
  return { ...user, abilities, creature: transaction?.creature(actor) ?? user.creature };
}

export function situationOf<Now extends When>(
  actor: PlayableActor,
  when: Now,
  { tags = [], other, ...rest }: AbilityContext = {},
): Situation & { when: Now } {
  const otherActor = actorAt(other);
  return {
    ...rest,
    when,
    tags: [...tags, ...tagsInHand(actor)],
    other: otherActor?.isPlayable() ? otherActor.system.creature : undefined,
  };
}

function tagsInHand(actor: PlayableActor): PlainTag[] {
  let tags = handTags.get(actor.system.creature);
  if (tags) return tags;
  const wielded = weaponsOf(actor).reduce((count, { isInUse, system }) => count + (isInUse ? system.quantity : 0), 0);
  tags = [...(wielded > 1 ? (["twoWeapons"] as const) : []), ...(shieldOf(actor) ? (["shield"] as const) : [])];
  handTags.set(actor.system.creature, tags);
  return tags;
}
