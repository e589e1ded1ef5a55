import type { LootActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { onDemand } from "../../../on-demand.ts";
import { isMerchant } from "../../../play/inventory/holders.ts";
import type { SheetContents } from "../../base/sheet-contents.ts";
import { part, type Part } from "../../base/templates.ts";
import type { RenderOptions } from "../../base/window.ts";
import { INVENTORY_PART, InventorySheet } from "./inventory-sheet.ts";

const contents = onDemand(() => import("./loot-contents.ts"));

export class LootSheet extends InventorySheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-loot"],
    position: { width: 540, height: 680 },
  };

  static override PARTS = {
    header: part("inventory/loot", "base/control", "base/field", "base/title", "base/portrait"),
    inventory: INVENTORY_PART,
    selling: part("inventory/selling"),
    description: part("inventory/loot-description", "base/rich-text"),
  };

  get loot(): LootActor {
    return this.document as LootActor;
  }

  override get title(): string {
    return isMerchant(this.loot) ? t("Shop.title", { name: this.loot.name }) : super.title;
  }

  get showsItems(): boolean {
    return this.document.visible && !this.document.limited;
  }

  protected loadContents(): Promise<SheetContents> {
    return contents.lootContents(this);
  }

  /** A merchant's sheet also lists the customer's goods, of which Foundry tells it nothing. */
  protected override async _onFirstRender(...args: Parameters<InventorySheet["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    const redraw = foundry.utils.debounce(() => void this.render({ parts: ["selling"] }), 20);
    const follow = (): unknown => isMerchant(this.loot) && redraw();
    this.listenUntilClosed(["updateActor", "createItem", "updateItem", "deleteItem", "controlToken"], follow);
  }

  /** Foundry renames a window only when its document's name changes. */
  protected override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    options.window = { ...options.window, title: this.title };
  }

  protected override _configureRenderParts(options: RenderOptions): Record<string, Part> {
    const parts = super._configureRenderParts(options);
    if (!this.showsItems) delete parts.inventory;
    if (!this.isEditable && !this.loot.system.description) delete parts.description;
    return parts;
  }
}
