import { featureKey, isOrigin, type Origin } from "../../../data/item/origin.ts";
import { t, term } from "../../../i18n.ts";
import { addFeature, removeFeature } from "../../../play/inventory/origins.ts";
import { numbersOpenTo } from "../../../rules/advancement/origins.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { readFormula, writeFormula, type Spelling } from "../../../rules/text/typed-formula.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { FormulaError } from "../../../rules/text/formula.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { checkField, textField, type Field } from "../../base/fields.ts";
import { attempt } from "../../notices.ts";
import { dragDataOf } from "../inventory/dragged.ts";

interface ItemSheet {
  readonly document: Item.Implementation;
  readonly isEditable: boolean;
}

interface OriginView {
  numbers: Field[];
  trained: Field[];
  features: { key: string; name: string; img: string | null | undefined }[];
}

/** What the sheet of an ancestry or a class has besides its plain fields. */
export function originView(item: Origin, ruleset: Ruleset): OriginView {
  const { pools, stats } = ruleset;
  const numbers = numbersOpenTo(ruleset, item.type).map(({ key, sets }) => {
    const name = term(ruleset, `${key in pools ? "pool" : "stat"}.${key}`);
    const text = writeFormula(item.system.numbers[key] ?? "", spellingsIn(ruleset));
    const placeholder = sets ? (pools[key] ?? stats[key])?.formula : "0";
    return textField(`system.numbers.${key}`, sets ? name : t("Origin.adds", { name }), text, { placeholder });
  });
  const trained = Object.keys(stats).flatMap((key) => {
    if (!item.isType("class") || !stats[key]?.trained) return [];
    const label = t("Traits.trainedIn", { name: term(ruleset, `stat.${key}`) });
    return checkField(`system.trained.${key}`, label, item.system.trained[key] ?? false);
  });
  const features = item.system.features.map((each) => ({ key: featureKey(each), name: each.name, img: each.img }));
  return { numbers, trained, features };
}

/** A typed formula of attributes, as it is stored. */
export function readOriginFormula(ruleset: Ruleset, typed: string): string {
  try {
    return typed && readFormula(typed, spellingsIn(ruleset));
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    const names = Object.keys(ruleset.attributes).map((key) => term(ruleset, `attribute.${key}`));
    throw new Refusal("originFormula", { typed, names: names.join(", ") });
  }
}

/** Foundry 13's item sheet takes no drops, and 14's takes only effects. */
export function listenForFeatureDrops(frame: HTMLElement, sheet: ItemSheet): void {
  const { document: item } = sheet;
  if (!isOrigin(item)) return;
  frame.addEventListener("dragover", (event) => event.preventDefault());
  frame.addEventListener("drop", (event) => {
    // In an editor, a dropped item becomes a link.
    if (!sheet.isEditable || (event.target as HTMLElement).closest("prose-mirror")) return;
    const dropped = dragDataOf(event);
    if (dropped?.type !== "Item") return;
    event.preventDefault();
    void attempt(() => addFeature(item, dropped.uuid));
  });
}

export const ORIGIN_CLICKS: Record<string, Click<ItemSheet>> = {
  removeFeature: ({ document: item }, control) => isOrigin(item) && removeFeature(item, dataOf(control, "key")),
};

function spellingsIn(ruleset: Ruleset): Spelling[] {
  return Object.entries(ruleset.attributes).flatMap(([key, { name, abbreviation }]): Spelling[] => [
    [term(ruleset, `attribute.${key}`), name],
    [name, name],
    [abbreviation, abbreviation],
  ]);
}
