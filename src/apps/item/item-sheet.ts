import { contentsOf } from "../../data/item/contents.ts";
import { t } from "../../i18n.ts";
import { actions } from "../base/clicks.ts";
import { textField } from "../base/fields.ts";
import { richTextView } from "../base/rich-text.ts";
import { part } from "../base/templates.ts";
import { ItemViewSheet } from "../base/view-sheet.ts";
import type { Views } from "../base/view-window.ts";
import { EFFECT_CLICKS, effectRows, rulesetAround } from "../effect/effect-list.ts";
import { itemFields } from "./item-fields.ts";
import { itemSummary } from "./item-summary.ts";

export class RealmspireItemSheet extends ItemViewSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-item"],
    position: { width: 480 },
    actions: actions<RealmspireItemSheet>({
      ...EFFECT_CLICKS,
      addToActor: async ({ document: item }) => (await import("../inventory/copy.ts")).askToAdd(item),
    }),
  };

  static override PARTS = {
    details: part("item/details", "base/control", "base/field", "base/title"),
    description: part("item/description", "base/rich-text"),
    effects: part("item/effects", "effect/list"),
  };

  override views(): Views {
    const { document: item, isEditable: editable } = this;
    const ruleset = rulesetAround(item);
    return {
      details: {
        editable,
        img: item.img,
        name: textField("name", t("Common.name"), item._source.name, { optional: false }),
        kind: [game.i18n.localize(`TYPES.Item.${item.type}`), itemSummary(item, ruleset)].filter(Boolean).join(" · "),
        starter: "starter" in item.system && item.system.starter,
        fields: itemFields(item, ruleset),
        addable: !item.actor,
        contents: contentsOf(item).map(({ name, system }) => ({ name, quantity: system.quantity })),
      },
      description: richTextView(item, { name: "system.description", label: t("Item.description"), editable }),
      effects: { editable, physical: item.isPhysical(), effects: effectRows(item, item.effects.contents) },
    };
  }
}
