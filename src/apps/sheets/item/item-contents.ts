import { burdenOf } from "../../../data/actor/burdens.ts";
import { contentsOf } from "../../../data/item/contents.ts";
import { t } from "../../../i18n.ts";
import { changing, checkPacking } from "../../../play/inventory/places.ts";
import { textField, type FieldValue } from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { part } from "../../base/templates.ts";
import { writeField, type Contents } from "../../base/view-sheet.ts";
import type { Views } from "../../base/view-window.ts";
import { EFFECT_CLICKS, effectRows, rulesetAround } from "../effect/effect-list.ts";
import { askToAdd } from "../inventory/copy.ts";
import { itemFields } from "./item-fields.ts";
import type { RealmspireItemSheet } from "./item-sheet.ts";
import { itemSummary } from "./item-summary.ts";

export function itemContents(sheet: RealmspireItemSheet): Contents<RealmspireItemSheet> {
  return {
    parts: {
      details: part("item/details", "base/control", "base/field", "base/title"),
      description: part("item/description", "base/rich-text"),
      effects: part("item/effects", "effect/list"),
    },
    clicks: { ...EFFECT_CLICKS, addToActor: ({ document: item }) => askToAdd(item) },
    views: () => itemViews(sheet),
    saveField: (name, value) => saveField(sheet.document, name, value),
  };
}

/** A typed figure may no more overfill a container than a drag may. */
async function saveField(item: Item.Implementation, name: string, value: FieldValue): Promise<unknown> {
  const { actor } = item;
  if (actor?.isHolder() && name.startsWith("system.")) {
    const changed: Item.Implementation = item.clone({ [name]: value }, { keepId: true });
    if (changed.isPhysical()) checkPacking(actor, changing(item.id, burdenOf(changed)));
  }
  return writeField(item, name, value);
}

function itemViews({ document: item, isEditable: editable }: RealmspireItemSheet): Views {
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
