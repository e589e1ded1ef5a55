import { t } from "../../i18n.ts";
import { ALIASES } from "../../rules/item-table/columns.ts";
import type { Column } from "../../rules/item-table/fields.ts";
import type { ItemType, ItemWords } from "../../rules/item-table/item-table.ts";
import { valuesOf, type Catalogue, type ItemData } from "./catalogue.ts";
import { parsed, textLines } from "./html.ts";
import { typeLabel, type PlannedItem } from "./import-items.ts";
import { shortened } from "./import.ts";

const SHOWN_LENGTH = 200;
/** Shown even where they are as a new item has them. */
const ALWAYS_SHOWN = new Set(["price", "bulk", "damage", "kind", "rating", "rank"]);

export type Outcome = "new" | "changed" | "same";

export function outcomeOf({ existing, changes }: PlannedItem): Outcome {
  if (!existing) return "new";
  return Object.keys(changes).length > 0 ? "changed" : "same";
}

/** An item as it will be, with what the paste changes in it marked. */
export function itemPreview(
  item: PlannedItem,
  words: ItemWords,
  columns: Readonly<Record<string, Column>>,
  catalogue: Catalogue,
): object {
  const { name, type, img, system } = item.data;
  const values = valuesOf(item.data);
  const initial = valuesOf(catalogue.blank(name, type));
  const before = item.existing ? valuesOf(item.existing.toObject() as ItemData) : values;
  const figures = Object.entries(columns).flatMap(([key, column]) => {
    const field = ALIASES.includes(key) ? undefined : column[type as ItemType];
    if (!field) return [];
    const [text, was] = [field.write(values), field.write(before)];
    // An ability that is new has every flag, though few are set.
    const isUnset = field.paths.every((path) => values[path] === false && initial[path] === "");
    const isShown =
      (text !== was && !(isUnset && was === "")) ||
      (text !== "" && (ALWAYS_SHOWN.has(key) || text !== field.write(initial)) && !isUnset);
    return isShown
      ? { label: words.columns[key]?.[0], text: `${text}` || "–", was: text !== was && (`${was}` || "–") }
      : [];
  });
  const outcome = outcomeOf(item);
  return {
    line: item.line,
    name,
    img: img ?? Item.implementation.getDefaultArtwork({ name, type } as Item.CreateData).img,
    type: typeLabel(type),
    outcome,
    outcomeText: t(`ItemTable.outcome.${outcome}`),
    figures,
    description: system.description
      ? shortened(textLines(parsed(system.description as string)).join(" "), SHOWN_LENGTH)
      : "",
  };
}
