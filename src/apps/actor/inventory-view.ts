import type { Holder } from "../../documents/actor.ts";
import { t, term } from "../../i18n.ts";
import { shiftQuantity } from "../../play/inventory/actions.ts";
import { mayTakeFrom, rulesetFor } from "../../play/inventory/holders.ts";
import { LIMITS } from "../../rules/limits.ts";
import { dataOf, type Click } from "../base/clicks.ts";
import { numberField } from "../base/fields.ts";
import { part } from "../base/templates.ts";
import type { InventorySheet } from "../inventory/inventory-sheet.ts";
import { loadView } from "../inventory/load-view.ts";
import { ORDERS, sectionsView } from "../inventory/rows-view.ts";
import { useItem } from "../item/use-item.ts";
import { itemAt } from "./item-clicks.ts";

export const INVENTORY_PART = part("actor/inventory", "base/control", "base/field", "inventory/load");

export function inventoryView(
  { actor, editable }: { actor: Holder; editable: boolean },
  sheet: InventorySheet,
): object {
  const { browsing } = sheet;
  const money = term(rulesetFor(actor), "money");
  return {
    editable,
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

function onItem(
  click: (item: Item.Implementation, control: HTMLElement, event: MouseEvent) => unknown,
): Click<InventorySheet> {
  return (sheet, control, event) => {
    const item = itemAt(sheet, control);
    return item && click(item, control, event);
  };
}

export const INVENTORY_CLICKS: Record<string, Click<InventorySheet>> = {
  stepQuantity: onItem((item, control) => shiftQuantity(item, Number(dataOf(control, "step")))),
  useGear: onItem((item, _, event) => useItem(item, event)),
  takeItem: onItem(async (item, _, event) => (await import("../inventory/ask-transfer.ts")).take(item, event.shiftKey)),
  rowMenu: async (sheet, control) => (await import("../inventory/row-menu.ts")).showRowMenu(sheet, control),
  addMenu: async (sheet, control) => (await import("../inventory/row-menu.ts")).showAddMenu(sheet, control),
  giveMoney: async (sheet) => (await import("../inventory/ask-transfer.ts")).askToGiveMoney(sheet.document),

  foldContainer(sheet, control) {
    const { folded } = sheet.browsing;
    const id = dataOf(control, "itemId");
    if (!folded.delete(id)) folded.add(id);
    return sheet.render();
  },
};
