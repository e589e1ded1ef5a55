import type { Holder } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { isMerchant, mayTakeFrom, rulesetFor } from "../../../play/inventory/holders.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { numberField, type Field } from "../../base/fields.ts";
import { loadView, type LoadView } from "./load-view.ts";
import { partnersOf } from "./receivers.ts";
import { ORDERS, sectionsView, type Browsing, type InventorySection } from "./rows-view.ts";

interface InventoryView extends Record<"search" | "giveMoney", string> {
  takeable: boolean;
  /** Its goods show their prices, and only its owners see its money. */
  isShop: boolean;
  hasPartners: boolean;
  load: LoadView;
  money: Field;
  orders: Field["options"];
  sections: InventorySection[];
  words: Record<string, string>;
}

/** The model of `templates/actor/inventory.hbs`. */
export function inventoryView(actor: Holder, browsing: Browsing): InventoryView {
  const money = term(rulesetFor(actor), "money");
  return {
    takeable: actor.isLoot() && !isMerchant(actor) && mayTakeFrom(actor),
    isShop: isMerchant(actor),
    hasPartners: partnersOf(actor).length > 0,
    load: loadView(actor),
    money: numberField("system.money", money, actor.system._source.money, LIMITS.money),
    search: browsing.search,
    orders: ORDERS.map((value) => ({
      value,
      label: t(`Inventory.order.${value}`),
      selected: value === browsing.order,
    })),
    sections: sectionsView(actor, browsing),
    // Translated once, not once for each row.
    words: Object.fromEntries(
      ["more", "fewer", "menu", "use", "take", "buy", "fold"].map((key) => [key, t(`Inventory.row.${key}`)]),
    ),
    giveMoney: t("Inventory.giveMoney", { money }),
  };
}
