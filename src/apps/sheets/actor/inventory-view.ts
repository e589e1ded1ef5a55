import type { Holder } from "../../../data/types.ts";
import { shiftQuantity } from "../../../play/inventory/actions.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { part } from "../../base/templates.ts";
import { askToGiveMoney, take } from "../inventory/ask-transfer.ts";
import type { InventorySheet } from "../inventory/inventory-sheet.ts";
import { showAddMenu, showRowMenu } from "../inventory/row-menu.ts";
import { tabView } from "../inventory/tab-view.ts";
import { activateItem } from "../item/activate-item.ts";
import { itemAt } from "./item-clicks.ts";

export const INVENTORY_PART = part("actor/inventory", "base/control", "base/field", "inventory/load");

export function inventoryView(
  { actor, editable }: { actor: Holder; editable: boolean },
  sheet: InventorySheet,
): object {
  return tabView(actor, editable, sheet.browsing);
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
  useGear: onItem((item, _, event) => activateItem(item, event)),
  takeItem: onItem((item, _, event) => take(item, event.shiftKey)),
  rowMenu: showRowMenu,
  addMenu: showAddMenu,
  giveMoney: (sheet) => askToGiveMoney(sheet.document),

  foldContainer(sheet, control) {
    const { folded } = sheet.browsing;
    const id = dataOf(control, "itemId");
    if (!folded.delete(id)) folded.add(id);
    return sheet.render();
  },
};
