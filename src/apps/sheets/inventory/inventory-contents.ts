import type { Holder } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { requireHolder } from "../../../play/inventory/holders.ts";
import { dataOf } from "../../base/clicks.ts";
import { clicksOn, type SheetContents } from "../../base/sheet-contents.ts";
import { detailsViews, sendToChat } from "../actor/details.ts";
import { ITEM_CLICKS } from "../actor/item-clicks.ts";
import { askToGiveSeveral } from "./ask-several.ts";
import { askToGiveMoney, chooseOwn } from "./ask-transfer.ts";
import { previewDrags } from "./drag-preview.ts";
import { watchDrags } from "./dragged.ts";
import type { InventorySheet } from "./inventory-sheet.ts";
import { inventoryView } from "./inventory-view.ts";
import { partnersOf } from "./receivers.ts";
import { showRowMenu } from "./row-menu.ts";
import type { Browsing } from "./rows-view.ts";

/** What the sheets of creatures and of loot share. Its one part is the inventory. */
export function inventoryContents(sheet: InventorySheet): SheetContents {
  const actor = sheet.document;
  const browsing: Browsing = { search: "", order: "manual", folded: new Set() };
  // The rows that show their text in place, by `data-key`.
  const expanded = new Set<string>();
  const toggle = (keys: Set<string>, key: string): Promise<unknown> => {
    if (!keys.delete(key)) keys.add(key);
    return sheet.render();
  };
  return {
    clicks: clicksOn(sheet, {
      ...ITEM_CLICKS,
      rowMenu: (_, button) => showRowMenu(sheet, button, browsing),
      giveMoney: () => askToGiveMoney(actor),
      async giveSeveral() {
        const from = requireHolder(actor);
        const partners = partnersOf(from);
        const to = await chooseOwn(t("Companion.move"), (actor) => partners.includes(actor));
        if (to) await askToGiveSeveral(from, to);
      },
      foldContainer: (_, control) => toggle(browsing.folded, dataOf(control, "itemId")),
      toggleDetails: (_, control) => toggle(expanded, dataOf(control, "key")),
      sendToChat: (_, control) => sendToChat(actor, dataOf(control, "key")),
    }),
    context: async () => ({ actor, system: actor.system, details: await detailsViews(actor, expanded) }),
    partView: () => inventoryView(actor as Holder, browsing),
    listen(frame) {
      // A detached window has a document of its own.
      watchDrags(frame);
      previewDrags(actor, frame);
      frame.addEventListener("input", ({ target }) => {
        const { dataset, value } = target as HTMLInputElement;
        if (!dataset.browse) return;
        Object.assign(browsing, { [dataset.browse]: value });
        void sheet.render();
      });
      frame.addEventListener("contextmenu", (event) => {
        const row = (event.target as HTMLElement).closest("[data-item-id]");
        const menu = row?.querySelector<HTMLElement>("[data-action=rowMenu]");
        if (!menu) return;
        event.preventDefault();
        menu.click();
      });
    },
  };
}
