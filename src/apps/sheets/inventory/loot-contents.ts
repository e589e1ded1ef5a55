import type { LootActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { requireSaved } from "../../../play/commands/refusal.ts";
import { rulesetFor } from "../../../play/inventory/holders.ts";
import { textField } from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { part } from "../../base/templates.ts";
import type { Contents } from "../../base/view-sheet.ts";
import type { Views } from "../../base/view-window.ts";
import { INVENTORY_PART, inventoryView } from "../actor/inventory-view.ts";
import { askToShare, takeEverything } from "./ask-transfer.ts";
import { HOLDER_CLICKS, listenToInventory } from "./inventory-contents.ts";
import type { LootSheet } from "./loot-sheet.ts";

export function lootContents(sheet: LootSheet): Contents<LootSheet> {
  return {
    parts: {
      header: part("inventory/loot", "base/control", "base/title"),
      inventory: INVENTORY_PART,
      description: part("inventory/loot-description", "base/rich-text"),
    },
    clicks: {
      ...HOLDER_CLICKS,
      takeAll: ({ loot }) => takeEverything(loot),
      splitMoney: ({ loot }) => askToShare(loot),
      async toggleOpen({ loot }) {
        const { LIMITED, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
        requireSaved(await loot.update({ ownership: { default: isOpen(loot) ? LIMITED : OBSERVER } }));
      },
    },
    views: () => lootViews(sheet),
    listen: (frame) => listenToInventory(sheet, frame),
  };
}

function lootViews(sheet: LootSheet): Views {
  const { loot: actor, isEditable: editable } = sheet;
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
    ...(seen && { inventory: inventoryView({ actor, editable }, sheet) }),
    ...((editable || system.description) && {
      description: richTextView(actor, { name: "system.description", label: t("Item.description"), editable }),
    }),
  };
}

function isOpen({ ownership }: LootActor): boolean {
  return (ownership.default ?? 0) >= CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER;
}
