import { physicalItems } from "../../../data/actor/at-hand.ts";
import type { Holder, LootActor, PhysicalItem } from "../../../data/types.ts";
import { moneyText, t } from "../../../i18n.ts";
import { idOf } from "../../../play/base/checks.ts";
import { publicName } from "../../../play/base/names.ts";
import { requireAsShown, type Shown } from "../../../play/commands/shown.ts";
import { times } from "../../../play/group/members.ts";
import { giveStacks } from "../../../play/inventory/actions.ts";
import { parcelOf, stacksIn, type Parcel } from "../../../play/inventory/delivery.ts";
import { wholeStacks } from "../../../play/inventory/hand-over.ts";
import { roomOf, rulesetFor } from "../../../play/inventory/holders.ts";
import { saleOf, sell, termsOf } from "../../../play/inventory/trade.ts";
import { buyingPrice } from "../../../rules/inventory/prices.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { checkField, type Field } from "../../base/fields.ts";
import { ask } from "../../dialogs/question.ts";
import { bySort } from "../actor/item-clicks.ts";
import { canPay } from "./trade-dialog.ts";
import { parcelText } from "./parcel-text.ts";

/** The boxes, by the ids of their stacks. */
type Ticks = Record<string, boolean>;

/** The stacks that a merchant would pay for, each with its price. */
export function sellable(merchant: LootActor, customer: Holder): { parcel: Parcel; price: number }[] {
  return stacksOf(customer)
    .map((parcel) => ({ parcel, price: buyingPrice(merchant.system.shop, stacksIn(parcel)) }))
    .filter(({ price }) => price > 0);
}

export async function askToSellSeveral(merchant: LootActor, customer: Holder): Promise<void> {
  const money = (amount: number): string => moneyText(rulesetFor(customer), amount);
  let drawn: { ticks: string; terms: Shown } | undefined;
  const agreed = await ask<Ticks, { items: PhysicalItem[]; shown: Shown }>({
    title: t("Shop.sellTo", { name: publicName(merchant) }),
    verb: t("Shop.sell"),
    values: {},
    text(ticks) {
      const sale = saleOf(merchant, ticked(customer, ticks));
      drawn = { ticks: JSON.stringify(ticks), terms: termsOf(sale) };
      return t("Shop.total", { money: money(sale.price) });
    },
    fields: (ticks) => sellable(merchant, customer).map(({ parcel, price }) => box(parcel, ticks, `: ${money(price)}`)),
    answer(ticks) {
      const sale = saleOf(merchant, ticked(customer, ticks));
      if (drawn?.ticks === JSON.stringify(ticks)) requireAsShown(drawn.terms, termsOf(sale));
      if (!canPay(merchant, sale.price)) throw new Refusal("shop.tooPoor", { name: publicName(merchant) });
      return { items: itemsOf(sale.parcels), shown: termsOf(sale) };
    },
  });
  if (agreed) await sell(agreed.items, merchant, { shown: agreed.shown });
}

export async function askToGiveSeveral(from: Holder, to: Holder): Promise<void> {
  const [name, room] = [publicName(to), roomOf(to)];
  const items = await ask<Ticks, PhysicalItem[]>({
    title: t("Companion.give", { name }),
    ...(room !== null && { text: t("Companion.room", { name, room }) }),
    verb: t("Inventory.ask.giveVerb"),
    values: {},
    fields: (ticks) => stacksOf(from).map((parcel) => box(parcel, ticks)),
    answer: (ticks) => itemsOf(ticked(from, ticks)),
  });
  if (items) await giveStacks(items, to);
}

function stacksOf(actor: Holder): Parcel[] {
  const items = physicalItems(actor).filter(({ system }) => system.quantity > 0);
  return items.toSorted(bySort).map((item) => parcelOf(item));
}

function box(parcel: Parcel, ticks: Ticks, ending = ""): Field {
  const id = idOf(parcel.item);
  return checkField(id, times(parcelText(parcel), parcel.quantity) + ending, ticks[id] === true);
}

/** A stack that has gone since it was ticked has no box any more, and is left out. */
function ticked(actor: Holder, ticks: Ticks): Parcel[] {
  return wholeStacks(
    actor,
    Object.keys(ticks).filter((id) => ticks[id] && actor.items.has(id)),
  );
}

function itemsOf(parcels: readonly Parcel[]): PhysicalItem[] {
  if (parcels.length === 0) throw new Refusal("noneTicked");
  return parcels.map(({ item }) => item);
}
