import { burdensOf } from "../../../data/actor/burdens.ts";
import type { Holder, PhysicalItem } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { publicName } from "../../../play/base/names.ts";
import { requireAsShown, type Shown } from "../../../play/commands/shown.ts";
import { burdensAfter, planDelivery, type Parcel } from "../../../play/inventory/delivery.ts";
import { requireRecipient } from "../../../play/inventory/hand-over.ts";
import {
  isMerchant,
  mayTradeWith,
  requireHeld,
  requireOwnHolder,
  rulesetFor,
} from "../../../play/inventory/holders.ts";
import { arrivalPlace, checkPacking } from "../../../play/inventory/places.ts";
import { dealFor, listedDeal, mostCopiesOf, trade, type Deal, termsOf } from "../../../play/inventory/trade.ts";
import { countsMoney } from "../../../play/inventory/transfer.ts";
import { weigh } from "../../../rules/inventory/load.ts";
import { LOOSE, type Place } from "../../../rules/inventory/packing.ts";
import { clamp } from "../../../rules/limits.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { checkField } from "../../base/fields.ts";
import { part } from "../../base/templates.ts";
import { Prompt } from "../../dialogs/prompt.ts";
import { quantityField } from "./ask-stack.ts";
import { loadView } from "./load-view.ts";
import { parcelText } from "./parcel-text.ts";

interface Trade {
  readonly title: string;
  /** The actor whose money and load are shown. */
  readonly customer: Holder;
  /** The customer, or in a sale the merchant. */
  readonly payer: Holder;
  readonly place: Place;
  /** Absent where several items come as they are listed. */
  readonly quantity?: { readonly initial: number; readonly max: number } | undefined;
  /** Whether this user may also move the goods with no money. */
  readonly mayWaive: boolean;
  readonly deal: (quantity: number) => Deal;
}

interface Agreed {
  quantity: number;
  shown: Shown;
  isFree: boolean;
}

/** The one confirmation of a purchase or a sale: the price, the money that is left, and the new load. */
class TradePrompt extends Prompt<{ quantity: number; isFree: boolean }, Agreed> {
  static override PARTS = {
    body: part("inventory/trade", "base/control", "base/field", "inventory/load", "dialogs/footer"),
  };

  /** What the window last drew. */
  #drawn: { quantity: number; terms: Shown } | undefined;

  constructor(private readonly trade: Trade) {
    super(trade.title, { quantity: trade.quantity?.initial ?? 1, isFree: false });
  }

  protected view(): object {
    const { customer, payer, quantity, mayWaive, deal } = this.trade;
    const isSale = payer !== customer;
    const { isFree } = this.values;
    const offered = deal(this.values.quantity);
    const { parcels, price } = offered;
    this.#drawn = { quantity: this.values.quantity, terms: termsOf(offered) };
    const cost = isFree ? 0 : price;
    const left = customer.system.money + (isSale ? cost : -cost);
    return {
      fields: [
        ...(quantity && quantity.max > 1 ? [quantityField(this.values.quantity, quantity.max)] : []),
        ...(mayWaive ? [checkField("isFree", t("Shop.free"), isFree)] : []),
      ],
      goods: parcels.map(parcelText).join(", "),
      price: cost,
      leftLabel: t("Shop.left", { money: term(rulesetFor(customer), "money") }),
      money: customer.system.money,
      left: left < 0 ? t("Shop.short", { missing: -left }) : left,
      isShort: left < 0,
      tooPoor: isSale && !canPay(payer, cost) && t("Refusal.shop.tooPoor", { name: publicName(payer) }),
      load: loadView(customer, this.#bulkAfter(parcels)),
      verb: t(isFree ? "Shop.move" : isSale ? "Shop.sell" : "Shop.buy"),
    };
  }

  protected answer(): Agreed {
    const { payer, deal } = this.trade;
    const { quantity, isFree } = this.values;
    const offered = deal(quantity);
    const { price } = offered;
    const shown = { ...termsOf(offered), ...(isFree && { price: undefined }) };
    if (this.#drawn?.quantity === quantity) requireAsShown(this.#drawn.terms, shown);
    requireRoom(payer, offered, this.trade.place);
    if (!isFree && !canPay(payer, price)) {
      const pool = term(rulesetFor(payer), "money");
      throw new Refusal("cannotPay", { name: publicName(payer), pool, cost: price });
    }
    return { quantity, shown, isFree };
  }

  #bulkAfter(parcels: Parcel[]): number {
    const { customer, payer, place } = this.trade;
    const isSale = payer !== customer;
    const delivery = planDelivery(customer, parcels, { place, onto: null });
    const after = burdensAfter(customer, isSale ? { ...delivery, stacks: [] } : delivery)(burdensOf(customer.items));
    return weigh(rulesetFor(customer).load, after).bulk;
  }
}

function requireRoom(to: Holder, { parcels }: Deal, place: Place): void {
  checkPacking(to, burdensAfter(to, planDelivery(to, parcels, { place: arrivalPlace(to, place) })));
}

export function canPay(payer: Holder, price: number): boolean {
  return !countsMoney(payer) || price <= payer.system.money;
}

/** Buys from a merchant or sells to one, whichever of the two actors it is. */
export async function askToTrade(subject: Item.Implementation, to: Holder, asked = LOOSE): Promise<void> {
  const item = requireHeld(subject);
  const isSale = !isMerchant(item.actor);
  const place = isSale ? LOOSE : asked;
  const [merchant, customer] = isSale ? [to, item.actor] : [item.actor, to];
  if (!merchant.isLoot() || !mayTradeWith(merchant)) throw new Refusal("lootClosed", { name: publicName(merchant) });
  requireOwnHolder(customer, game.user);
  requireRecipient(to.uuid, item.actor, game.users.activeGM ?? game.user);
  const isEndless = !isSale && merchant.system.isEndless(item.id);
  const max = isEndless ? mostCopiesOf(item) : item.system.quantity;
  // A whole stack is offered, since one arrow alone may be worth nothing.
  const initial = isSale ? max : 1;
  const mayWaive = merchant.isOwner;
  const deal: Trade["deal"] = (quantity) => dealFor(merchant, item, quantity, { mayBeFree: mayWaive });
  requireRoom(to, deal(initial), place);

  const title = t(isSale ? "Shop.sellTo" : "Shop.buyFrom", { name: publicName(merchant) });
  const agreed = await new TradePrompt({
    title,
    customer,
    payer: to,
    place,
    quantity: { initial, max },
    mayWaive,
    deal,
  }).ask();
  if (agreed)
    await trade(item, to, {
      quantity: agreed.quantity,
      place,
      free: agreed.isFree,
      shown: agreed.shown,
    });
}

/** Asks whether to pay the listed price. Null if the user backs out. */
export async function askToPay(
  items: readonly PhysicalItem[],
  customer: Holder,
  { quantity, place = LOOSE }: { quantity?: number | undefined; place?: Place | undefined },
): Promise<{ pay: boolean; quantity: number | undefined; shown: Shown } | null> {
  const [only] = items.length === 1 ? items : [];
  const max = only ? mostCopiesOf(only) : 1;
  requireRoom(customer, listedDeal(items, only && 1), place);
  const agreed = await new TradePrompt({
    title: t("Shop.buyFor", { name: customer.name }),
    customer,
    payer: customer,
    place,
    quantity: only && { initial: clamp(quantity ?? only.system.quantity, 1, max), max },
    mayWaive: true,
    deal: (count) => listedDeal(items, only && count),
  }).ask();
  return agreed && { pay: !agreed.isFree, quantity: only && agreed.quantity, shown: agreed.shown };
}
