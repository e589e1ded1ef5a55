import { INVENTORY_CLICKS } from "../actor/inventory-view.ts";
import { ITEM_CLICKS } from "../actor/item-clicks.ts";
import type { Click } from "../../base/clicks.ts";
import { DragPreview } from "./drag-preview.ts";
import { dragged, watchDrags } from "./dragged.ts";
import type { DropData } from "./drops.ts";
import type { InventorySheet } from "./inventory-sheet.ts";
import { spotOf } from "./spot.ts";

/** The clicks on the sheet of any actor that holds items. */
export const HOLDER_CLICKS: Record<string, Click<InventorySheet>> = {
  ...ITEM_CLICKS,
  ...INVENTORY_CLICKS,
  payBill: (sheet) => sheet.bill?.pay().finally(() => void sheet.render()),
  dismissBill(sheet) {
    sheet.bill?.dismiss();
    return sheet.render();
  },
};

export function listenToInventory(sheet: InventorySheet, frame: HTMLElement): void {
  // A detached window has a document of its own.
  watchDrags(frame);
  previewDrags(sheet.document, frame);
  frame.addEventListener("input", ({ target }) => {
    const { dataset, value } = target as HTMLInputElement;
    if (!dataset.browse) return;
    Object.assign(sheet.browsing, { [dataset.browse]: value });
    void sheet.render();
  });
  frame.addEventListener("contextmenu", (event) => {
    const row = (event.target as HTMLElement).closest("[data-item-id]");
    const menu = row?.querySelector<HTMLElement>("[data-action=rowMenu]");
    if (!menu) return;
    event.preventDefault();
    menu.click();
  });
}

/** Only those who can see what an actor carries are shown its load. */
function previewDrags(actor: Actor.Implementation, frame: HTMLElement): void {
  let hover: { data: DropData; preview: DragPreview } | null = null;
  const end = (): void => {
    hover?.preview.end();
    hover = null;
  };
  const show = (event: DragEvent): void => {
    const data = dragged();
    if (!data || !actor.isHolder() || actor.limited) return;
    if (hover?.data !== data) end();
    hover ??= { data, preview: new DragPreview(frame, actor, data) };
    void hover.preview.show(spotOf(event));
  };
  for (const type of ["dragenter", "dragover"] as const) frame.addEventListener(type, show);
  for (const type of ["drop", "dragend"]) frame.addEventListener(type, end, { capture: true });
  frame.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!frame.contains(relatedTarget as Node | null)) end();
  });
}
