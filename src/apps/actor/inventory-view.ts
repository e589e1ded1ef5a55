import type { Holder } from "../../documents/actor.ts";
import { dataOf, type Click } from "../base/clicks.ts";
import { part } from "../base/templates.ts";
import type { InventorySheet } from "../inventory/inventory-sheet.ts";
import { useItem } from "../item/use-item.ts";
import { itemAt } from "./item-clicks.ts";

export const INVENTORY_PART = part("actor/inventory", "base/control", "base/field", "inventory/load");

export async function inventoryView(
  { actor, editable }: { actor: Holder; editable: boolean },
  sheet: InventorySheet,
): Promise<object> {
  return (await import("../inventory/tab-view.ts")).tabView(actor, editable, sheet.browsing);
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
  stepQuantity: onItem(async (item, control) =>
    (await import("../../play/inventory/actions.ts")).shiftQuantity(item, Number(dataOf(control, "step"))),
  ),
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
