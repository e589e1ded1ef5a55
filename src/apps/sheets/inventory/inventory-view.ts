import type { Holder } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { mayTakeFrom, rulesetFor } from "../../../play/inventory/holders.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { numberField } from "../../base/fields.ts";
import { loadView } from "./load-view.ts";
import { ORDERS, sectionsView, type Browsing } from "./rows-view.ts";

/** The model of `templates/actor/inventory.hbs`. */
export function inventoryView(actor: Holder, browsing: Browsing): object {
  const money = term(rulesetFor(actor), "money");
  return {
    takeable: actor.isLoot() && mayTakeFrom(actor),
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
      ["more", "fewer", "menu", "use", "take", "fold"].map((key) => [key, t(`Inventory.row.${key}`)]),
    ),
    giveMoney: t("Inventory.giveMoney", { money }),
  };
}
