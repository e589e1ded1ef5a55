import * as v from "valibot";
import { physicalItems } from "../../data/actor/at-hand.ts";
import { burdenOf, burdensOf } from "../../data/actor/burdens.ts";
import { actorAt, actorOnCard } from "../../data/card/card-actors.ts";
import type { Goods } from "../../data/card/transfer-card-data.ts";
import { contentsOf } from "../../data/item/contents.ts";
import type { Card, Holder } from "../../data/types.ts";
import { slotOf } from "../../rules/inventory/load.ts";
import { LOOSE, packingProblem, type Place } from "../../rules/inventory/packing.ts";
import { countSpent } from "../../rules/inventory/stack-uses.ts";
import { Refusal } from "../../rules/refusal.ts";
import { requireWritable } from "../base/checks.ts";
import { publicName } from "../base/names.ts";
import { requireCard } from "../cards/messages.ts";
import { Transaction } from "../changes/transaction.ts";
import { command, ownContext } from "../commands/command.ts";
import { Dice } from "../commands/dice.ts";
import { burdensAfter, planDelivery, stacksIn, tally, type Parcel } from "./delivery.ts";
import { goodsFingerprint } from "./goods-text.ts";
import { moveCargo, parcelFrom, requireRecipient } from "./hand-over.ts";
import { isMerchant, mayTradeWith, requireHolder, requireOwnHolder, rulesetFor } from "./holders.ts";
import { planPayment, planSupplies, takeFromGivers } from "./transfer.ts";

/** Undoes the hand-over or the trade of a receipt. */
export const sendHandBack = command("handBack", v.string(), (id, transaction) => {
  const card = requireCard(id, "transfer");
  planHandBack(transaction, card, game.user);
  transaction.world.stateOf(card).undone = true;
});

/** Whether this user's Undo of a receipt would succeed. It makes the plan of the Undo, and throws that away. */
export function canHandBack(card: Card<"transfer">): boolean {
  try {
    // A receipt is not drawn again when a GM comes or goes, so it offers what a GM's client would allow.
    planHandBack(new Transaction(ownContext(), new Dice()), card, null);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** A receipt only says which goods go back. The checks are those of giving, so a forged receipt gains nothing. */
function planHandBack(transaction: Transaction, card: Card<"transfer">, writer: User.Implementation | null): void {
  requireWritable(card);
  const { goods, money, price, copied, endless, undone, from } = card.system;
  const receiver = requireHolder(card.system.receiver);
  if (undone) throw new Refusal("alreadyDone");
  if (price === 0) requireOwnHolder(receiver, transaction.sender);
  else if (!mayUndoTrade(card, transaction.sender)) throw new Refusal("undo.gmOnly");
  const giver = copied && !actorAt(from.uuid) ? null : requireRecipient(from.uuid, receiver, writer);
  // The receipt's author must have had the right to take the price from the giver.
  if (price > 0 && giver && !actorOnCard(card, from.uuid)) throw new Refusal("untrustedCard", { name: from.name });
  if (!isIntact(card, receiver)) throw new Refusal("goodsGone", { name: publicName(receiver) });

  const counted = (actor: Holder | null): Holder | null => (endless && isMerchant(actor) ? null : actor);
  planPayment(transaction, counted(giver), counted(receiver), price);
  if (giver && !copied) {
    const parcels = goods.flatMap((each) => parcelsBack(each, receiver, giver));
    const delivery = moveCargo(transaction, receiver, giver, { parcels, money }, LOOSE);
    // Only a receipt from one of the shop's owners can say that something was endless there.
    const sources = actorOnCard(card, from.uuid) ? goods.flatMap((each) => each.sources ?? []) : [];
    planSupplies(transaction, giver, delivery, ({ id }) => sources.some(({ supplies }) => supplies?.includes(id)));
  } else {
    const copies = goods.flatMap(({ id, quantity, refilled }) =>
      stacksIn(parcelFrom(receiver, id, quantity)).map((stack) => ({ ...stack, staysEmpty: refilled })),
    );
    takeFromGivers(transaction, copies);
  }
}

/** Whether the receiver still has all of it, with no use spent, no container repacked, and nothing traded changed. */
function isIntact({ system: { goods, money } }: Card<"transfer">, receiver: Holder): boolean {
  if (receiver.system.money < money) return false;
  return goods.every(({ id, quantity, contents, fingerprint, usesSpent = Infinity }) => {
    const item = receiver.items.get(id);
    if (!item?.isPhysical() || item.system.quantity < quantity) return false;
    const inside = contentsOf(item);
    if (fingerprint && fingerprint !== goodsFingerprint([item, ...inside])) return false;
    if (countSpent([item, ...inside].map(({ system }) => system)) > usesSpent) return false;
    return tally(inside.map((each) => ({ id: each.id, quantity: each.system.quantity }))).join() === contents.join();
  });
}

/** Makes a parcel for each of the giver's stacks that the goods came from. */
function parcelsBack({ id, quantity, place, sources, refilled }: Goods, receiver: Holder, giver: Holder): Parcel[] {
  // A receipt of format 1 or 2 does not name those stacks.
  const parts = sources ?? [{ quantity, place, ids: undefined }];
  return parts.map((part) => {
    const parcel = { ...parcelFrom(receiver, id, part.quantity), formerIds: part.ids, staysEmpty: refilled };
    return { ...parcel, place: part.place && isFree(giver, parcel, part.place) ? part.place : LOOSE };
  });
}

/** A player can take back only their actor's latest trade, and only while the shop is open to them. */
function mayUndoTrade(card: Card<"transfer">, user: User.Implementation): boolean {
  if (user.isGM) return true;
  const parties = [card.system.from, card.system.to].flatMap(({ uuid }) => actorAt(uuid) ?? []);
  const customer = parties.find((actor) => !isMerchant(actor));
  if (!customer?.testUserPermission(user, "OWNER")) return false;
  const latest = game.messages.contents.findLast(
    (other) =>
      other.isType("transfer") &&
      !other.system.undone &&
      [other.system.from, other.system.to].some(({ uuid }) => uuid === customer.uuid),
  );
  return latest === card && parties.every((actor) => actor === customer || mayTradeWith(actor, user));
}

/** Whether something can go back where it was: nothing has taken its place, and its container is there and has room. */
function isFree(actor: Holder, parcel: Parcel, place: Place): boolean {
  if (place.container !== null && !actor.items.get(place.container)?.isType("container")) return false;
  const slot = place.carry === "equipped" ? slotOf(burdenOf(parcel.item)) : null;
  if (slot && physicalItems(actor).some((other) => other.isInUse && slotOf(burdenOf(other)) === slot)) return false;
  const before = burdensOf(actor.items);
  const after = burdensAfter(actor, planDelivery(actor, [parcel], { place }))(before);
  return packingProblem(rulesetFor(actor).load, before, after) === null;
}
