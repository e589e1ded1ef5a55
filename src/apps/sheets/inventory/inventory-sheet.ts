import { t } from "../../../i18n.ts";
import { mayTakeFrom, mayTradeWith, requireHolder } from "../../../play/inventory/holders.ts";
import { actions, dataOf } from "../../base/clicks.ts";
import { BaseActorSheet } from "../../base/sheet.ts";
import { part } from "../../base/templates.ts";
import type { RenderOptions } from "../../base/window.ts";
import { confirmNewOrigin } from "../../dialogs/question.ts";
import { attempt } from "../../notices.ts";
import { detailsViews, sendToChat } from "../actor/details.ts";
import { ITEM_CLICKS } from "../actor/item-clicks.ts";
import { askToGiveSeveral } from "./ask-several.ts";
import { askToGiveMoney, chooseOwn } from "./ask-transfer.ts";
import { previewDrags } from "./drag-preview.ts";
import { watchDrags } from "./dragged.ts";
import { dropPointOf } from "./drop-target.ts";
import { dropOn, type DropData } from "./drops.ts";
import { partnersOf } from "./receivers.ts";
import { showRowMenu } from "./row-menu.ts";
import type { Browsing } from "./rows-view.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;

export type ActorContext = foundry.applications.sheets.ActorSheetV2.RenderContext;

export const INVENTORY_PART = part("actor/inventory", "base/control", "base/field", "inventory/load", "actor/details");

/** The sheet of any actor that holds items. */
export abstract class InventorySheet extends BaseActorSheet {
  static override DEFAULT_OPTIONS: foundry.applications.sheets.ActorSheetV2.DefaultOptions = {
    actions: actions<InventorySheet>({
      ...ITEM_CLICKS,
      rowMenu: showRowMenu,
      giveMoney: (sheet) => askToGiveMoney(sheet.document),
      async giveSeveral(sheet) {
        const from = requireHolder(sheet.document);
        const partners = partnersOf(from);
        const to = await chooseOwn(t("Companion.move"), (actor) => partners.includes(actor));
        if (to) await askToGiveSeveral(from, to);
      },
      foldContainer: (sheet, control) => sheet.#toggle(sheet.browsing.folded, dataOf(control, "itemId")),
      toggleDetails: (sheet, control) => sheet.#toggle(sheet.#expanded, dataOf(control, "key")),
      sendToChat: (sheet, control) => sendToChat(sheet.document, dataOf(control, "key")),
    }),
  };

  readonly browsing: Browsing = { search: "", order: "manual", folded: new Set() };
  /** The rows that show their text in place, by `data-key`. */
  readonly #expanded = new Set<string>();

  protected override async _prepareContext(options: RenderOptions): Promise<ActorContext> {
    const { document: actor } = this;
    const details = await detailsViews(actor, this.#expanded);
    return Object.assign(await super._prepareContext(options), { actor, system: actor.system, details });
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    const frame = this.element;
    // A detached window has a document of its own.
    watchDrags(frame);
    previewDrags(this.document, frame);
    frame.addEventListener("input", ({ target }) => {
      const { dataset, value } = target as HTMLInputElement;
      if (!dataset.browse) return;
      Object.assign(this.browsing, { [dataset.browse]: value });
      void this.render();
    });
    frame.addEventListener("contextmenu", (event) => {
      const row = (event.target as HTMLElement).closest("[data-item-id]");
      const menu = row?.querySelector<HTMLElement>("[data-action=rowMenu]");
      if (!menu) return;
      event.preventDefault();
      menu.click();
    });
  }

  protected override _canDragStart(): boolean {
    return Boolean(this.document.pack) || mayTakeFrom(this.document) || mayTradeWith(this.document);
  }

  /** Anyone may hand something over. */
  protected override _canDragDrop(): boolean {
    return this.isEditable || !this.document.pack;
  }

  protected override async _onDropItem(
    event: DragEvent,
    item: Item.Implementation,
  ): Promise<Item.Implementation | null> {
    const isFeatureSort = item.actor === this.document && !item.isPhysical();
    if (isFeatureSort) return super._onDropItem(event, item);
    if (item.id && !this.document.pack) return this.#drop(event, { type: "Item", uuid: item.uuid });
    return (await confirmNewOrigin(this.document, [item.type])) ? super._onDropItem(event, item) : null;
  }

  protected override _onDropFolder(event: DragEvent, folder: Folder.Implementation): Promise<null> {
    return this.#drop(event, { type: "Folder", uuid: folder.uuid });
  }

  /** A row that moves loses the focus, which would send a keyboard user back to the top of the page. */
  protected override _replaceHTML(...args: Parameters<ApplicationV2["_replaceHTML"]>): void {
    const [, content] = args;
    const focused = content.querySelector<HTMLElement>("[data-action=rowMenu]:focus");
    const id = focused && dataOf(focused, "itemId");
    super._replaceHTML(...args);
    if (id) content.querySelector<HTMLElement>(`[data-item-id="${id}"] [data-action=rowMenu]`)?.focus();
  }

  #toggle(keys: Set<string>, key: string): Promise<this> {
    if (!keys.delete(key)) keys.add(key);
    return this.render();
  }

  async #drop(event: DragEvent, data: DropData): Promise<null> {
    const drop = { point: dropPointOf(event), shiftKey: event.shiftKey };
    await attempt(() => dropOn(this.document, data, drop));
    return null;
  }
}
