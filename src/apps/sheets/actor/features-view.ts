import { hasSpelltome } from "../../../data/actor/at-hand.ts";
import { originsOf } from "../../../data/item/origin.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { originTypesIn } from "../../../rules/advancement/origins.ts";
import { hasUse, sentencesOf } from "../../abilities/item-text.ts";
import type { SheetContext } from "./creature-sheet.ts";
import { itemRow, type ItemRow } from "./details.ts";
import { bySort } from "./item-clicks.ts";
import { isGone } from "../../../data/item/lent.ts";

type FeatureGroup = Record<"type" | "label" | "note", string> & { items: ItemRow[] };

export function featuresView({ actor }: SheetContext): { groups: FeatureGroup[]; memorises: boolean } {
  const { ruleset } = actor.system.creature;
  const origins = new Set<string>([...originTypesIn(ruleset), ...originsOf(actor).map(({ type }) => type)]);
  const groups = ["spell", "perk", ...origins].map((type) => ({
    type,
    label: t(`Features.group.${type}`),
    note: type === "spell" ? memorisedText(actor) : "",
    items: actor.items.contents
      .filter((item) => item.type === type && !isGone(item))
      .toSorted(bySort)
      .map((item) => ({
        ...itemRow(item, ruleset),
        sentences: sentencesOf(item, ruleset),
        usable: hasUse(item),
        spell: item.isType("spell") && { memorised: item.system.memorised },
      })),
  }));
  return { groups, memorises: Boolean(ruleset.magic?.memorised) };
}

export function memorisedText(actor: PlayableActor): string {
  const { creature } = actor.system;
  const formula = creature.ruleset.magic?.memorised;
  if (!formula) return "";
  const count = actor.items.filter((item) => item.isType("spell") && item.system.memorised).length;
  if (hasSpelltome(actor)) return t("ItemUse.unlimited", { count });
  const limit = creature.evaluate(formula);
  return t(count > limit ? "ItemUse.overLimit" : "ItemUse.memorised", { count, limit });
}
