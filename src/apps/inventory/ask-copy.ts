import { contentsOf } from "../../data/item/contents.ts";
import type { Holder } from "../../documents/actor.ts";
import type { PhysicalItem } from "../../documents/item.ts";
import { t, term } from "../../i18n.ts";
import { acquire } from "../../play/inventory/actions.ts";
import { rulesetFor } from "../../play/inventory/holders.ts";
import { LOOSE } from "../../play/inventory/places.ts";
import { Refusal } from "../../play/refusal.ts";
import { LIMITS } from "../../rules/limits.ts";
import { checkField } from "../base/fields.ts";
import { ask } from "../dialogs/question.ts";
import { askQuantity, quantityField } from "./ask-stack.ts";
import { chooseOwn } from "./ask-transfer.ts";

export async function askToAdd(item: Item.Implementation): Promise<void> {
  const to = await chooseOwn(t("Inventory.ask.add", { name: item.name }));
  if (to) await askToCopy(item, to, false);
}

/** A character who takes something from a compendium is offered the chance to pay for it. */
export async function askToCopy(
  item: Item.Implementation,
  to: Holder,
  asksQuantity: boolean,
  place = LOOSE,
): Promise<void> {
  if (item.isPhysical() && item.pack && to.type === "character" && item.system.price > 0) {
    const terms = await offerToPay(item, to);
    if (terms) await acquire(item, to, { ...terms, place });
    return;
  }
  const quantity = asksQuantity ? await askQuantity(item) : undefined;
  if (quantity !== null) await acquire(item, to, { quantity, place });
}

function offerToPay(item: PhysicalItem, buyer: Holder): Promise<{ quantity: number; pay: boolean } | null> {
  const money = term(rulesetFor(buyer), "money");
  const purse = buyer.system.money;
  const extra = contentsOf(item).reduce((sum, { system }) => sum + system.price * system.quantity, 0);
  const cost = (quantity: number): number => item.system.price * quantity + extra;
  const start = Math.max(item.system.quantity, 1);
  return ask({
    title: t("Inventory.ask.add", { name: item.name }),
    text: t("Inventory.ask.priceHint", { price: item.system.price, name: buyer.name, purse, money }),
    verb: t("Common.add"),
    values: { quantity: start, pay: !game.user.isGM },
    fields: ({ quantity, pay }) => [
      quantityField(quantity, LIMITS.quantity.max),
      checkField("pay", t("Inventory.ask.pay", { cost: cost(quantity) }), pay),
    ],
    answer({ quantity, pay }) {
      if (pay && cost(quantity) > purse)
        throw new Refusal("cannotPay", { name: buyer.name, pool: money, cost: cost(quantity) });
      return { quantity, pay };
    },
  });
}
