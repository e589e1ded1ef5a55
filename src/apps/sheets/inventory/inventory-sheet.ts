import { onDemand } from "../../../on-demand.ts";
import { mayTakeFrom, mayTradeWith } from "../../../play/inventory/holders.ts";
import { dataOf } from "../../base/clicks.ts";
import { BaseActorSheet } from "../../base/sheet.ts";
import { part } from "../../base/templates.ts";
import { attempt } from "../../notices.ts";
import { dropPointOf } from "./drop-target.ts";
import type { DropData } from "./drops.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;

export type ActorContext = foundry.applications.sheets.ActorSheetV2.RenderContext;

export const INVENTORY_PART = part("actor/inventory", "base/control", "base/field", "inventory/load", "actor/details");

const { confirmNewOrigin } = onDemand(() => import("../../dialogs/question.ts"));
const { dropOn } = onDemand(() => import("./drops.ts"));

/** The sheet of any actor that holds items. */
export abstract class InventorySheet extends BaseActorSheet {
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

  async #drop(event: DragEvent, data: DropData): Promise<null> {
    const drop = { point: dropPointOf(event), shiftKey: event.shiftKey };
    await attempt(() => dropOn(this.document, data, drop));
    return null;
  }
}
