import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card, LootActor, PhysicalItem } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { LOOSE } from "../../rules/inventory/packing.ts";
import { buyingPrice, sellingPrice } from "../../rules/inventory/prices.ts";
import { LIMITS } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { idOf, requireNumber } from "../base/checks.ts";
import { withHooks } from "../base/hooks.ts";
import { publicName } from "../base/names.ts";
import { requireCard } from "../cards/messages.ts";
import { command } from "../commands/command.ts";
import { readOptions, Switch } from "../commands/options.ts";
import { copiedParcel, planDelivery, stacksIn, type Parcel } from "./delivery.ts";
import { parcelFrom, requireRecipient } from "./hand-over.ts";
import { isMerchant, mayTradeWith, requireHeld, requireHolder, requireOwnHolder } from "./holders.ts";
import { arrivalPlace, Count, PlaceSchema } from "./places.ts";
import { postReceipt } from "./receipt.ts";
import { keepCounted, planPayment, planTransfer } from "./transfer.ts";

/** What a purchase or a sale comes to. The dialog shows it, and the plan carries it out. */
export interface Deal {
  readonly parcels: Parcel[];
  readonly price: number;
  /** The goods are copied, and the seller's stock stays as it is. */
  readonly isCopy: boolean;
}

/** For an item of a merchant's, or one that is sold to a merchant. It refuses what the merchant would. */
export function dealFor(merchant: LootActor, item: PhysicalItem, quantity: number, { mayBeFree = false } = {}): Deal {
  const { shop } = merchant.system;
  const names = { name: publicName(merchant), item: item.name };
  const isPurchase = item.actor === merchant;
  const isCopy = isPurchase && merchant.system.isEndless(item.id);
  if (isPurchase && !isCopy && item.system.quantity === 0) throw new Refusal("shop.soldOut", names);
  const parcel = isCopy ? copiedParcel(item, quantity) : parcelFrom(requireHeld(item).actor, idOf(item), quantity);
  const price = (isPurchase ? sellingPrice : buyingPrice)(shop, stacksIn(parcel));
  if (price === 0 && !mayBeFree) throw new Refusal(isPurchase ? "shop.noPrice" : "shop.worthless", names);
  return { parcels: [parcel], price, isCopy };
}

/** For items of the sidebar or a compendium, at their listed prices. */
export function listedDeal(items: readonly PhysicalItem[], quantity?: number): Deal {
  const parcels = items.map((item) => copiedParcel(item, quantity));
  return { parcels, price: sellingPrice({ markup: 0 }, parcels.flatMap(stacksIn)), isCopy: true };
}

const sendTrade = command(
  "trade",
  v.object({
    from: v.string(),
    to: v.string(),
    item: v.string(),
    quantity: Count,
    place: PlaceSchema,
    /** The price that the user agreed to. */
    price: v.optional(v.number()),
    /** Waives the price, which only the merchant's owners may. */
    free: Switch,
  }),
  (asked, transaction) => {
    const { sender } = transaction;
    const from = requireHolder(actorAt(asked.from));
    const to = requireRecipient(asked.to, from);
    const [merchant, customer] = isMerchant(from) ? [from, to] : [to, from];
    const name = publicName(merchant);
    if (!merchant.isLoot() || !isMerchant(merchant)) throw new Refusal("shop.notMerchant", { name });
    if (!mayTradeWith(merchant, sender)) throw new Refusal("lootClosed", { name });
    requireOwnHolder(customer, sender);
    const item = from.items.get(asked.item);
    if (!item && from === merchant) throw new Refusal("shop.gone", { name });

    if (asked.free) requireOwnHolder(merchant, sender);
    const mayBeFree = merchant.testUserPermission(sender, "OWNER");
    const { parcels, isCopy, ...deal } = dealFor(merchant, requireHeld(item), asked.quantity, { mayBeFree });
    const price = asked.free ? 0 : deal.price;
    if (price !== (asked.price ?? price)) throw new Refusal("shop.priceChanged", { price });
    const delivery = planDelivery(to, parcels, { place: arrivalPlace(to, asked.place) }, () => transaction.newId());
    planPayment(transaction, to, from, price);
    planTransfer(transaction, to, delivery, { isCopy });
    if (to === merchant) keepCounted(transaction, merchant, delivery);
    return postReceipt(transaction, from, to, delivery, { price, copied: isCopy });
  },
);

const TradeOptions = v.object({
  quantity: v.optional(v.number(), 1),
  price: v.optional(v.number()),
  free: Switch,
  place: v.optional(PlaceSchema, LOOSE),
});

/** Buys an item from the merchant that has it, or sells an item to a merchant. Resolves to the receipt. */
export async function trade(
  subject: Item.Implementation,
  receiver: Actor.Implementation,
  options: v.InferInput<typeof TradeOptions> = {},
): Promise<Card<"transfer">> {
  const [item, to] = [requireHeld(subject), requireHolder(receiver)];
  const { quantity, ...terms } = readOptions(TradeOptions, options);
  requireNumber(quantity, { ...LIMITS.quantity, min: 1 }, t("Item.FIELDS.quantity.label"));
  const asked = { from: item.actor.uuid, to: to.uuid, item: item.id, quantity, ...terms };
  return withHooks("trade", item.actor, { item, to, quantity }, async () =>
    requireCard(await sendTrade(asked), "transfer"),
  );
}
