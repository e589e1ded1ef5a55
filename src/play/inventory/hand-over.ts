import * as v from "valibot";
import { burdenOf, burdensOf } from "../../data/actor/burdens.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Appearance } from "../../data/card/card-actors.ts";
import { tally, type Goods } from "../../data/card/transfer-card-data.ts";
import type { Holder } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { slotOf } from "../../rules/inventory/load.ts";
import { packingProblem } from "../../rules/inventory/packing.ts";
import { mapValues } from "../../rules/records.ts";
import { createCard, editCard, requireCard } from "../cards/draft.ts";
import { appearanceOf, nameFor, publicName, shownAs } from "../cards/names.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { idOf, Refusal, requireWritable } from "../commands/refusal.ts";
import { burdensAfter, parcelOf, planDelivery, type Delivery, type Parcel } from "./delivery.ts";
import { physicalItems, requireHeld, requireHolder, requireOpenTo, requireOwnHolder, rulesetFor } from "./holders.ts";
import { arrivalPlace, Count, LOOSE, placeOf, PlaceSchema, type Place } from "./places.ts";
import { planMoney, planTransfer } from "./transfer.ts";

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
  const { goods, money, undone, isIntact, from } = card.system;
  const receiver = requireOwnHolder(card.system.receiver, transaction.sender);
  const giver = requireRecipient(from.uuid, receiver);
  if (undone) throw new Refusal("alreadyDone");
  if (!isIntact) throw new Refusal("goodsGone", { name: publicName(receiver) });

  const parcels = goods.map((each) => {
    const parcel = parcelFrom(receiver, each.id, each.quantity);
    return { ...parcel, place: each.place && isFree(giver, parcel, each.place) ? each.place : LOOSE };
  });
  return editCard<{ undone: boolean }>(transaction, card, ({ state }) => {
    state.undone = true;
    move(transaction, receiver, giver, { parcels, money }, LOOSE);
  });
});

/** Whether something can go back where it was: nothing has taken its place, and its container is there and has room. */
function isFree(actor: Holder, parcel: Parcel, place: Place): boolean {
  if (place.container !== null && !actor.items.get(place.container)?.isType("container")) return false;
  const slot = place.carry === "equipped" ? slotOf(burdenOf(parcel.item)) : null;
  if (slot && physicalItems(actor).some((other) => other.isInUse && slotOf(burdenOf(other)) === slot)) return false;
  const before = burdensOf(actor.items);
  const after = burdensAfter(actor, planDelivery(actor, [parcel], { place }))(before);
  return packingProblem(rulesetFor(actor).load, before, after) === null;
}

/** What an actor has shows on each of its unlinked tokens, so whatever it was given would be there many times over. */
function requireRecipient(uuid: string, from: Holder): Holder {
  const to = requireHolder(actorAt(uuid));
  if (to === from) throw new Refusal("sameActor", { name: publicName(from) });
  if (from.token?.baseActor === to || to.token?.baseActor === from) throw new Refusal("ownOriginal");
  const isOriginal =
    !to.token &&
    game.scenes.some(({ tokens }) => tokens.some(({ actorLink, actorId }) => !actorLink && actorId === to.id));
  if (isOriginal) throw new Refusal("hasUnlinkedTokens", { name: nameFor(to, null) });
  if (!from.isOwner || !to.isOwner) throw new Refusal("needsGm");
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
  const concerned = game.users.filter(
    (user) => user === transaction.sender || [from, to].some((actor) => actor.testUserPermission(user, "OWNER")),
  );
  const party = (actor: Holder): { uuid: string; name: string; hidden: boolean } => {
    const { name, hidden = false } = appearanceOf(actor, transaction.context.tokens);
    return { uuid: actor.uuid, name, hidden };
  };
  const state = {
    from: party(from),
    to: party(to),
    goods: goodsIn(delivery, from),
    money: cargo.money,
  };
  return createCard(transaction, {
    type: "transfer",
    state,
    speaker: from,
    fallback: routeOf(state, null),
    audience: { whisper: concerned.map(idOf), blind: false },
  });
}

/** "Goblin → Brenna", as a user may know them. */
export function routeOf(
  parties: Record<"from" | "to", Omit<Appearance, "img">>,
  user: User.Implementation | null,
): string {
  const { from, to } = parties;
  return t(
    "Transfer.route",
    mapValues({ from, to }, ({ name, hidden }) => shownAs({ name, hidden, img: "" }, user).name),
  );
}

/** A line for each of the receiver's stacks, leaving out what went inside a container. */
function goodsIn({ routes }: Delivery, from: Holder): Goods[] {
  const goods = new Map<string, Goods>();
  for (const { item, amount, into: id } of routes.filter(({ within }) => within === null)) {
    const inside = routes.filter(({ within }) => within === id);
    goods.set(id, {
      id,
      name: item.name,
      img: item.img ?? "",
      quantity: amount + (goods.get(id)?.quantity ?? 0),
      contents: tally(inside.map((route) => ({ id: route.into, quantity: route.amount }))),
      place: placeOf(from, item),
    });
  }
  return [...goods.values()];
}
