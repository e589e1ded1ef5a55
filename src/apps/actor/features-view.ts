import { t } from "../../i18n.ts";
import { itemSummary } from "../item/item-summary.ts";
import type { Looking } from "./creature-sheet.ts";
import { bySort } from "./item-clicks.ts";

export function featuresView({ actor, editable }: Looking): object {
  const { ruleset } = actor.system.creature;
  const groups = ["spell", "perk", "ancestry"].map((type) => ({
    type,
    label: t(`Features.group.${type}`),
    items: actor.items.contents
      .filter((item) => item.type === type)
      .toSorted(bySort)
      .map((item) => ({ id: item.id, name: item.name, img: item.img, summary: itemSummary(item, ruleset) })),
  }));
  return { editable, groups };
}
