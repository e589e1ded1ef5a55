import * as v from "valibot";
import { physicalItems } from "../../data/actor/at-hand.ts";
import { burdenOf } from "../../data/actor/burdens.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { contentsOf } from "../../data/item/contents.ts";
import { isLent } from "../../data/item/lent.ts";
import { canJoin } from "../../data/item/likeness.ts";
import type { Holder, PhysicalItem } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { slotOf } from "../../rules/inventory/load.ts";
import { LOOSE, type Place } from "../../rules/inventory/packing.ts";
import { spentAtQuantity } from "../../rules/inventory/stack-uses.ts";
import { LIMITS } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { requireNumber, requireSaved } from "../base/checks.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { Whole } from "../commands/options.ts";
import { requireAsShown, Shown } from "../commands/shown.ts";
import { planDelivery, goodsOf, parcelOf } from "./delivery.ts";
import { parcelFrom } from "./hand-over.ts";
import { requireHeld, requireOwnHolder } from "./holders.ts";
import { changing, checkPacking, Count, isAt, placeOf, placeOn, PlaceSchema } from "./places.ts";
import { isSupply, planSupplies, planTransfer } from "./transfer.ts";

const SORT_STEP = 100_000;

const Target = { actor: v.string(), item: v.string() };

const Arranging = v.object({
  /** Where it goes. If absent, it stays where it is. */
  place: v.optional(PlaceSchema),
  /** Fewer than there are splits the stack. */
  quantity: v.optional(Count),
  /** A stack that it must join. */
  onto: v.optional(v.string()),
  /** A row to be sorted next to. */
  beside: v.optional(v.object({ id: v.string(), after: v.boolean() })),
});
export type Arranging = v.InferInput<typeof Arranging>;

/** Wears, packs, sorts, splits or merges an item on its own actor. */
export const sendArrange = command(
  "arrangeItem",
  v.object({ ...Target, ...Arranging.entries }),
  (asked, transaction) => {
    const actor = requireOwnHolder(actorAt(asked.actor), transaction.sender);
    const parcel = parcelFrom(actor, asked.item, asked.quantity);
    const { item } = parcel;
    const isWhole = parcel.quantity === item.system.quantity;
    // A lent stack lasts only under the id of its effect.
    if (isLent(item) && (!isWhole || asked.onto !== undefined)) throw new Refusal("itemLent", { item: item.name });
    const onto = asked.onto === undefined ? null : requireHeld(actor.items.get(asked.onto));
    const place = onto ? placeOf(actor, onto) : placeOn(actor, asked.place ?? placeOf(actor, item));

    // A stack that stays where it is, or is only taken off, keeps its id: a macro may name it.
    const staysApart = isAt(actor, item, place) || (isWhole && item.isInUse);
    const isWorn = place.carry === "equipped";
    // What is split off a worn stack is only carried.
    const goesTo = isWorn && !asked.place ? LOOSE : place;
    const joins = onto?.id ?? (staysApart || isWorn ? null : undefined);
    const delivery = planDelivery(actor, [parcel], { place: goesTo, onto: joins }, () => transaction.newId());
    const stack = requireSaved(delivery.stacks[0]);
    if (onto && (stack.isNew || !canJoin(item, onto))) throw new Refusal("cannotMerge");

    if (isWhole && stack.isNew) {
      checkPacking(actor, changing(item.id, place));
      transaction.update(item, { system: place });
      sortBeside(transaction, actor, item, place, asked.beside);
    } else {
      planTransfer(transaction, actor, delivery);
      planSupplies(transaction, actor, delivery, (each) => isSupply(each.item));
    }

    // Putting on a suit or a backpack takes the other one off.
    const slot = isWorn && asked.place ? slotOf(burdenOf(item)) : null;
    for (const other of physicalItems(actor)) {
      const isInTheWay = slot && other.isInUse && slotOf(burdenOf(other)) === slot && (other !== item || !isWhole);
      if (isInTheWay) transaction.update(other, { system: { carry: "carried" } });
    }
  },
);

export const sendRecount = command("recountItem", v.object({ ...Target, step: Whole }), (asked, transaction) => {
  const actor = requireOwnHolder(actorAt(asked.actor), transaction.sender);
  const item = requireHeld(actor.items.get(asked.item));
  const wanted = Math.max(item.system.quantity + asked.step, 0);
  const quantity = requireNumber(wanted, LIMITS.quantity, t("Item.FIELDS.quantity.label"));
  checkPacking(actor, changing(item.id, { quantity }));
  transaction.update(item, { system: { quantity, usesSpent: spentAtQuantity(quantity, item.system) } });
});

export const sendRemove = command(
  "removeItem",
  v.object({ ...Target, withContents: v.boolean(), shown: Shown }),
  (asked, transaction) => {
    const actor = requireOwnHolder(actorAt(asked.actor), transaction.sender);
    const item = requireHeld(actor.items.get(asked.item));
    requireAsShown(asked.shown, { goods: goodsOf([parcelOf(item)]) });
    const spilled = { ...placeOf(actor, item), ...(item.isInUse && { carry: "carried" }) };
    transaction.delete(item);
    for (const each of contentsOf(item)) {
      if (asked.withContents) transaction.delete(each);
      else if (each.system.container === item.id) transaction.update(each, { system: spilled });
    }
  },
);

function sortBeside(
  transaction: Transaction,
  actor: Holder,
  item: PhysicalItem,
  place: Place,
  beside: Arranging["beside"],
): void {
  const row = physicalItems(actor).filter((other) => other !== item && isAt(actor, other, place));
  row.sort((a, b) => a.sort - b.sort || a.name.localeCompare(b.name));
  const index = row.findIndex(({ id }) => id === beside?.id);
  const order = index < 0 ? [] : row.toSpliced(index + (beside?.after ? 1 : 0), 0, item);
  for (const [position, each] of order.entries()) transaction.update(each, { sort: (position + 1) * SORT_STEP });
}
