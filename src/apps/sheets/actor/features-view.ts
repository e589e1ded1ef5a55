import type { PlayableActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { hasSpelltome } from "../../../play/inventory/at-hand.ts";
import { itemSummary } from "../item/item-summary.ts";
import type { SheetContext } from "./creature-sheet.ts";
import { excerptOf } from "./details.ts";
import { bySort } from "./item-clicks.ts";

export function featuresView({ actor, editable }: SheetContext): object {
  const { ruleset } = actor.system.creature;
  const groups = ["spell", "perk", "ancestry"].map((type) => ({
    type,
    label: t(`Features.group.${type}`),
    note: type === "spell" ? memorisedText(actor) : "",
    items: actor.items.contents
      .filter((item) => item.type === type)
      .toSorted(bySort)
      .map((item) => ({
        id: item.id,
        name: item.name,
        img: item.img,
        explain: excerptOf(item),
        summary: itemSummary(item, ruleset),
        spell: item.isType("spell") && { memorised: item.system.memorised },
      })),
  }));
  return { editable, groups, memorises: Boolean(ruleset.magic?.memorised) };
}

function memorisedText(actor: PlayableActor): string {
  const { creature } = actor.system;
  const formula = creature.ruleset.magic?.memorised;
  if (!formula) return "";
  const count = actor.items.filter((item) => item.isType("spell") && item.system.memorised).length;
  if (hasSpelltome(actor)) return t("ItemUse.unlimited", { count });
  const limit = creature.evaluate(formula);
  return t(count > limit ? "ItemUse.overLimit" : "ItemUse.memorised", { count, limit });
}
