import type { LootActor } from "../../documents/actor.ts";
import { t, term } from "../../i18n.ts";
import { rulesetFor } from "../../play/inventory/holders.ts";
import { saved } from "../../play/refusal.ts";
import { INVENTORY_CLICKS, INVENTORY_PART, inventoryView } from "../actor/inventory-view.ts";
import { ITEM_CLICKS } from "../actor/item-clicks.ts";
import { actions } from "../base/clicks.ts";
import { textField } from "../base/fields.ts";
import { richTextView } from "../base/rich-text.ts";
import { part } from "../base/templates.ts";
import type { Views } from "../base/view-window.ts";
import { InventorySheet } from "./inventory-sheet.ts";

export class LootSheet extends InventorySheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-loot"],
    position: { width: 480, height: 600 },
    actions: actions<LootSheet>({
      ...ITEM_CLICKS,
      ...INVENTORY_CLICKS,
      takeAll: async ({ loot }) => (await import("./ask-transfer.ts")).takeEverything(loot),
      splitMoney: async ({ loot }) => (await import("./ask-transfer.ts")).askToShare(loot),
      async toggleOpen({ loot }) {
        const { LIMITED, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
        saved(await loot.update({ ownership: { default: isOpen(loot) ? LIMITED : OBSERVER } }));
      },
    }),
  };

  static override PARTS = {
    header: part("inventory/loot", "base/control", "base/title"),
    inventory: INVENTORY_PART,
    description: part("inventory/loot-description", "base/rich-text"),
  };

  get loot(): LootActor {
    return this.document as LootActor;
  }

  override views(): Views {
    const { loot: actor, isEditable: editable } = this;
    const { limited, visible, system } = actor;
    const seen = visible && !limited;
    const state = game.user.isGM ? (isOpen(actor) ? "open" : "closed") : seen ? "yours" : "shut";
    return {
      header: {
        img: actor.img,
        name: textField("name", t("Common.name"), actor._source.name, { optional: false }),
        kind: t(`Loot.state.${state}`),
        takeable: seen && !actor.pack,
        split: t("Loot.split", { money: term(rulesetFor(actor), "money") }),
        door: game.user.isGM && editable && { open: isOpen(actor) },
      },
      ...(seen && { inventory: inventoryView({ actor, editable }, this) }),
      ...((editable || system.description) && {
        description: richTextView(actor, { name: "system.description", label: t("Item.description"), editable }),
      }),
    };
  }
}

function isOpen({ ownership }: LootActor): boolean {
  return (ownership.default ?? 0) >= CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER;
}
