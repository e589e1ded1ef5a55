import type { LootActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { requireSaved } from "../../../play/commands/refusal.ts";
import { rulesetFor } from "../../../play/inventory/holders.ts";
import { actions } from "../../base/clicks.ts";
import { nameField } from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { part, type Part } from "../../base/templates.ts";
import type { RenderOptions } from "../../base/window.ts";
import { askToShare, takeEverything } from "./ask-transfer.ts";
import { INVENTORY_PART, InventorySheet } from "./inventory-sheet.ts";
import { inventoryView } from "./inventory-view.ts";

export class LootSheet extends InventorySheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-loot"],
    position: { width: 480, height: 600 },
    actions: actions<LootSheet>({
      takeAll: ({ loot }) => takeEverything(loot),
      splitMoney: ({ loot }) => askToShare(loot),
      async toggleOpen({ loot }) {
        const { LIMITED, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
        requireSaved(await loot.update({ ownership: { default: isOpen(loot) ? LIMITED : OBSERVER } }));
      },
    }),
  };

  static override PARTS = {
    header: part("inventory/loot", "base/control", "base/title", "base/portrait"),
    inventory: INVENTORY_PART,
    description: part("inventory/loot-description", "base/rich-text"),
  };

  get loot(): LootActor {
    return this.document as LootActor;
  }

  get #showsContents(): boolean {
    return this.document.visible && !this.document.limited;
  }

  protected override _configureRenderParts(options: RenderOptions): Record<string, Part> {
    const parts = super._configureRenderParts(options);
    if (!this.#showsContents) delete parts.inventory;
    if (!this.isEditable && !this.loot.system.description) delete parts.description;
    return parts;
  }

  protected override async _preparePartContext(partId: string, shared: object): Promise<object> {
    const context = await super._preparePartContext(partId, shared);
    const { loot: actor, isEditable: editable } = this;
    if (partId === "inventory") return { ...context, ...inventoryView(actor, this.browsing) };
    if (partId === "description") {
      return {
        ...context,
        ...(await richTextView(actor, { name: "system.description", label: t("Item.description"), editable })),
      };
    }
    const state = game.user.isGM ? (isOpen(actor) ? "open" : "closed") : this.#showsContents ? "yours" : "shut";
    return {
      ...context,
      name: nameField(actor),
      kind: t(`Loot.state.${state}`),
      takeable: this.#showsContents && !actor.pack,
      split: t("Loot.split", { money: term(rulesetFor(actor), "money") }),
      door: game.user.isGM && editable && { open: isOpen(actor) },
    };
  }
}

function isOpen({ ownership }: LootActor): boolean {
  return (ownership.default ?? 0) >= CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER;
}
