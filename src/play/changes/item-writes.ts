import { vitalsOf } from "../../data/actor/vitals.ts";
import { isLent } from "../../data/item/lent.ts";
import { unsavedItem } from "../../data/item/unsaved.ts";
import type { PlayableActor } from "../../data/types.ts";
import type { GivenEffect, Vitals } from "../../rules/history/vitals.ts";
import { negated, sumAmounts } from "../../rules/records.ts";
import { SYSTEM_ID } from "../../settings.ts";
import type { Transaction } from "./transaction.ts";

/** Makes an actor's items follow its vitals: how Damaged they are, which it has dropped, and which an effect lends it. */
export function writeItems(transaction: Transaction, actor: PlayableActor, after: Vitals): void {
  const before = vitalsOf(actor);
  for (const key of Object.keys(sumAmounts(after.items, negated(before.items)))) {
    const [id, state] = key.split("-") as [string, string];
    const [item, count] = [actor.items.get(id), after.items[key] ?? 0];
    // Only what is in hand can be dropped, so an Undo puts it back there.
    if (item)
      transaction.update(item, {
        system: state === "left" ? { carry: count ? "left" : "equipped" } : { damaged: count },
      });
  }
  for (const item of actor.items)
    if (isLent(item) && !after.effects.some(({ id }) => id === item.id)) transaction.delete(item);
  for (const { id, grant } of after.effects) {
    const isNew = !before.effects.some((effect) => effect.id === id) && !actor.items.has(id);
    if (grant && isNew) transaction.create("Item", actor, id, lentItem(actor, grant));
  }
}

/** It arrives in hand, and has neither Bulk nor a price, since it will not stay. A second suit is only carried. */
function lentItem(actor: PlayableActor, { copy, count }: NonNullable<GivenEffect["grant"]>): object {
  const item = unsavedItem(copy);
  const isSecondSuit = item.isType("armor") && item.system.kind !== "shield" && actor.system.armor !== null;
  const physical = {
    quantity: count,
    bulk: 0,
    price: 0,
    unidentified: { price: 0 },
    container: null,
    carry: isSecondSuit ? "carried" : "equipped",
  };
  const system = item.isPhysical() ? physical : item.isType("spell") ? { memorised: true } : {};
  return foundry.utils.mergeObject(item.toObject(), { system, flags: { [SYSTEM_ID]: { lent: true } } });
}
