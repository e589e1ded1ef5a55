import * as v from "valibot";
import { burdenOf, burdensOf } from "../../data/actor/burdens.ts";
import { actorAt, actorOnCard } from "../../data/card/card-actors.ts";
import type { Card, Holder } from "../../data/types.ts";
import { slotOf } from "../../rules/inventory/load.ts";
import { packingProblem } from "../../rules/inventory/packing.ts";
import { editCard, requireCard } from "../cards/draft.ts";
import { nameFor, publicName } from "../cards/names.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { Refusal, requireWritable } from "../commands/refusal.ts";
import { burdensAfter, parcelOf, planDelivery, stacksIn, type Delivery, type Parcel } from "./delivery.ts";
import {
  isMerchant,
  mayTradeWith,
  physicalItems,
  requireHeld,
  requireHolder,
  requireOpenTo,
  requireOwnHolder,
  rulesetFor,
} from "./holders.ts";
import { arrivalPlace, Count, LOOSE, placeOf, PlaceSchema, type Place } from "./places.ts";
import { postReceipt } from "./receipt.ts";
import { keepCounted, planMoney, planPayment, planTransfer, takeFromGivers } from "./transfer.ts";

export interface Cargo {
  readonly parcels: readonly Parcel[];
  readonly money: number;
}

/** One item, an amount of money, or all that there is. */
const What = v.union([
  v.object({ item: v.string(), quantity: v.optional(Count) }),
  v.object({ money: Count }),
  v.literal("all"),
]);
export type What = v.InferInput<typeof What>;

export function everythingOn(actor: Holder): Cargo {
  const outermost = physicalItems(actor).filter((item) => placeOf(actor, item).container === null);
  const parcels = outermost.map((item) => parcelOf(item));
  return {
    parcels: parcels.filter(({ quantity, contents }) => quantity + contents.length > 0),
    money: actor.system.money,
  };
}

export function parcelFrom(actor: Holder, id: string, quantity?: number): Parcel {
  const item = requireHeld(actor.items.get(id));
  const { name, system } = item;
  if (quantity !== undefined && quantity > system.quantity)
    throw new Refusal("tooFew", { name, count: system.quantity });
  return parcelOf(item, quantity);
}

/** Resolves to the id of the card. */
export const sendHandOver = command(
  "handOver",
  v.object({ from: v.string(), to: v.string(), what: What, place: PlaceSchema }),
  ({ what, place, ...uuids }, transaction) => {
    const from = requireOpenTo(actorAt(uuids.from), transaction.sender);
    const to = requireRecipient(uuids.to, from);
    if (what === "all") return handOver(transaction, from, to, everythingOn(from), place);
    if ("money" in what) return handOver(transaction, from, to, { parcels: [], money: what.money }, place);
    const parcel = parcelFrom(from, what.item, what.quantity);
    if (parcel.quantity === 0) throw new Refusal("noneLeft", { name: publicName(from), item: parcel.item.name });
    return handOver(transaction, from, to, { parcels: [parcel], money: 0 }, place);
  },
);

/** Resolves to each one's share. */
export const sendShareOut = command(
  "shareOut",
  v.object({ from: v.string(), among: v.pipe(v.array(v.string()), v.minLength(1)) }),
  async (uuids, transaction) => {
    const from = requireOpenTo(actorAt(uuids.from), transaction.sender);
    const among = [...new Set(uuids.among)].map((uuid) => requireRecipient(uuid, from));
    const money = Math.floor(from.system.money / among.length);
    if (money === 0) throw new Refusal("nothingToShare");
    for (const to of among) await handOver(transaction, from, to, { parcels: [], money }, LOOSE);
    return money;
  },
);

/** A card only says which goods go back. The checks are those of giving, so a forged card gains nothing. */
export const sendHandBack = command("handBack", v.string(), (id, transaction) => {
  const card = requireCard(id, "transfer");
  requireWritable(card);
  const { goods, money, price, copied, undone, isIntact, from } = card.system;
  const receiver = requireHolder(card.system.receiver);
  if (undone) throw new Refusal("alreadyDone");
  if (price === 0) requireOwnHolder(receiver, transaction.sender);
  else if (!mayUndoTrade(card, transaction.sender)) throw new Refusal("undo.gmOnly");
  const giver = copied && !actorAt(from.uuid) ? null : requireRecipient(from.uuid, receiver);
  // Its author must have had the right to take the price from the giver.
  if (price > 0 && giver && !actorOnCard(card, from.uuid)) throw new Refusal("untrustedCard", { name: from.name });
  if (!isIntact) throw new Refusal("goodsGone", { name: publicName(receiver) });

  const parcels = goods.map((each) => {
    const parcel = parcelFrom(receiver, each.id, each.quantity);
    return { ...parcel, place: giver && each.place && isFree(giver, parcel, each.place) ? each.place : LOOSE };
  });
  return editCard<{ undone: boolean }>(transaction, card, ({ state }) => {
    state.undone = true;
    planPayment(transaction, giver, receiver, price);
    if (giver && !copied)
      keepCounted(transaction, giver, move(transaction, receiver, giver, { parcels, money }, LOOSE));
    else takeFromGivers(transaction, parcels.flatMap(stacksIn));
  });
});

/** A player can take back only their actor's latest trade, and only while the shop is open to them. */
export function mayUndoTrade(card: Card<"transfer">, user: User.Implementation): boolean {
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

/** Refuses an actor that has unlinked tokens: each of them would show a copy of whatever it was given. */
export function requireRecipient(uuid: string, from: Holder, writer: User.Implementation = game.user): Holder {
  const to = requireHolder(actorAt(uuid));
  if (to === from) throw new Refusal("sameActor", { name: publicName(from) });
  if (from.token?.baseActor === to || to.token?.baseActor === from) throw new Refusal("ownOriginal");
  const isOriginal =
    !to.token &&
    game.scenes.some(({ tokens }) => tokens.some(({ actorLink, actorId }) => !actorLink && actorId === to.id));
  if (isOriginal) throw new Refusal("hasUnlinkedTokens", { name: nameFor(to, null) });
  if ([from, to].some((actor) => !actor.testUserPermission(writer, "OWNER"))) throw new Refusal("needsGm");
  return to;
}

function move(transaction: Transaction, from: Holder, to: Holder, { parcels, money }: Cargo, place: Place): Delivery {
  if (parcels.length === 0 && money === 0) throw new Refusal("nothingToTake", { name: publicName(from) });
  const delivery = planDelivery(to, parcels, { place: arrivalPlace(to, place) }, () => transaction.newId());
  planMoney(transaction, from, -money);
  planMoney(transaction, to, money);
  planTransfer(transaction, to, delivery);
  return delivery;
}

function handOver(transaction: Transaction, from: Holder, to: Holder, cargo: Cargo, place: Place): Promise<string> {
  const delivery = move(transaction, from, to, cargo, place);
  // Only a shop's owners stock it.
  if (!to.testUserPermission(transaction.sender, "OWNER")) keepCounted(transaction, to, delivery);
  return postReceipt(transaction, from, to, delivery, { money: cargo.money });
}
