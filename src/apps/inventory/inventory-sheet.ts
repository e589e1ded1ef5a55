import { mayTakeFrom } from "../../play/inventory/holders.ts";
import { actions, dataOf } from "../base/clicks.ts";
import { ActorViewSheet } from "../base/view-sheet.ts";
import { attempt } from "../notices.ts";
import type { Bill } from "./bill.ts";
import type { DragPreview } from "./drag-preview.ts";
import { dragged, watchDrags } from "./dragged.ts";
import type { DropData } from "./drops.ts";
import type { Browsing } from "./rows-view.ts";
import { spotOf } from "./spot.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;

/** The sheet of any actor that holds items. */
export abstract class InventorySheet extends ActorViewSheet {
  static override DEFAULT_OPTIONS: foundry.applications.sheets.ActorSheetV2.DefaultOptions = {
    actions: actions<InventorySheet>({
      payBill: (sheet) => sheet.bill?.pay().finally(() => void sheet.render()),
      dismissBill(sheet) {
        sheet.bill?.dismiss();
        return sheet.render();
      },
    }),
  };

  bill: Bill | null = null;
  readonly browsing: Browsing = { search: "", order: "manual", folded: new Set() };
  #hover: { data: DropData; preview: Promise<DragPreview> } | null = null;

  protected override _canDragStart(): boolean {
    return Boolean(this.document.pack) || mayTakeFrom(this.document);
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
    if (isFeatureSort || !item.id || this.document.pack) return super._onDropItem(event, item);
    return this.#drop(event, { type: "Item", uuid: item.uuid });
  }

  protected override _onDropFolder(event: DragEvent, folder: Folder.Implementation): Promise<null> {
    return this.#drop(event, { type: "Folder", uuid: folder.uuid });
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    const { element } = this;
    // A detached window has a document of its own.
    watchDrags(element);
    for (const type of ["dragenter", "dragover"] as const)
      element.addEventListener(type, (event) => this.#preview(event));
    for (const type of ["drop", "dragend"]) element.addEventListener(type, () => this.#endPreview(), { capture: true });
    element.addEventListener("dragleave", ({ relatedTarget }) => {
      if (!element.contains(relatedTarget as Node | null)) this.#endPreview();
    });
    element.addEventListener("input", ({ target }) => {
      const { dataset, value } = target as HTMLInputElement;
      if (!dataset.browse) return;
      Object.assign(this.browsing, { [dataset.browse]: value });
      void this.render();
    });
    element.addEventListener("contextmenu", (event) => {
      const row = (event.target as HTMLElement).closest("[data-item-id]");
      const menu = row?.querySelector<HTMLElement>("[data-action=rowMenu]");
      if (!menu) return;
      event.preventDefault();
      menu.click();
    });
  }

  protected override async _onRender(
    ...args: Parameters<foundry.applications.sheets.ActorSheetV2["_onRender"]>
  ): Promise<void> {
    await super._onRender(...args);
    await this.bill?.draw(this.element);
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
    const drop = { spot: spotOf(event), shiftKey: event.shiftKey };
    await attempt(async () => (await import("./drops.ts")).dropOn(this.document, data, drop));
    return null;
  }

  /** Only those who can see what an actor carries are shown its load. */
  #preview(event: DragEvent): void {
    const { document: actor, element } = this;
    const data = dragged();
    if (!data || !actor.isHolder() || actor.limited) return;
    if (this.#hover?.data !== data) {
      this.#endPreview();
      const preview = import("./drag-preview.ts").then(({ DragPreview }) => new DragPreview(element, actor, data));
      this.#hover = { data, preview };
    }
    const spot = spotOf(event);
    void this.#hover.preview.then((preview) => preview.show(spot));
  }

  #endPreview(): void {
    void this.#hover?.preview.then((preview) => preview.end());
    this.#hover = null;
  }
}
