import type { CardResult } from "../../data/card/activation.ts";
import { givenOf, type Given } from "../../data/given-effect.ts";
import { heldAbilities } from "../../data/item/item-abilities.ts";
import { flameOf, lightOf } from "../../data/light.ts";
import type { PhysicalItem, PlayableActor } from "../../data/types.ts";
import { unlinkedActors } from "../../data/unlinked.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { publicName } from "../cards/names.ts";
import type { Transaction } from "../changes/transaction.ts";
import { Refusal } from "../commands/refusal.ts";
import { suppliesOf } from "../inventory/at-hand.ts";
import { LOOSE } from "../inventory/places.ts";

/** Marks an item that is only what remains of one that was paid as a cost. */
const USED_UP_PATH = `flags.${SYSTEM_ID}.isUsedUp`;

/** Lights one of a stack, and takes it out of its container. `effect` is the data of a new light. */
export function lightItem(
  transaction: Transaction,
  actor: PlayableActor,
  item: PhysicalItem,
  { fuel }: Extract<CardResult, { kind: "light" }>,
  { change, ability }: Given,
  effect: object,
): void {
  const blanks = { name: publicName(actor), item: item.name, fuel };
  const inHand = item.system.carry === "equipped" ? {} : LOOSE;
  const flame = flameOf(item);
  if (flame) {
    if (!flame.disabled) throw new Refusal("alreadyLit", blanks);
    transaction.update(flame, { disabled: false });
    return transaction.update(item, { system: inHand });
  }
  if (fuel) {
    const [stack] = suppliesOf(actor, fuel);
    if (!stack) throw new Refusal("noFuel", blanks);
    transaction.of(actor).change({ kind: "shift" }, stack, change);
  }

  const id = transaction.newId();
  const isUsedUp = heldAbilities(item).some((held) => held.key === ability && held.ability.usesUpItem);
  const { quantity } = item.system;
  if (!isUsedUp && quantity === 1) {
    // The last filling stays, in case an Undo turns the clock back to when it was burning.
    for (const old of item.effects.filter((each) => lightOf(each) !== null).slice(0, -1)) transaction.delete(old);
    transaction.create("ActiveEffect", item, id, effect);
    return transaction.update(item, { system: inHand });
  }
  // A torch has been taken off its stack as the ability's cost. The one that burns can do nothing else.
  if (!isUsedUp) transaction.update(item, { system: { quantity: quantity - 1 } });
  const data = item.toObject() as { system: object; effects: object[] };
  const system = { ...data.system, ...LOOSE, quantity: 1, ...(isUsedUp && { abilities: [], price: 0 }) };
  const effects = [...(isUsedUp ? [] : data.effects), { ...effect, _id: id }];
  const lit = { ...data, system, effects };
  if (isUsedUp) foundry.utils.setProperty(lit, USED_UP_PATH, true);
  transaction.create("Item", actor, transaction.newId(), lit);
}

/** Takes back the light that a change gave to an item, whoever holds that now. A torch returns to its stack as a cost. */
export function unlightItems(transaction: Transaction, change: string): void {
  for (const item of [...game.actors, ...unlinkedActors()].flatMap(({ items }) => items.contents)) {
    const effect = item.effects.find((each) => lightOf(each) !== null && givenOf(each)?.change === change);
    if (effect) transaction.delete(foundry.utils.getProperty(item, USED_UP_PATH) ? item : effect);
  }
}
