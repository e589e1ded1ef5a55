import type { Option } from "../../apps/base/fields.ts";
import { counted, t } from "../../i18n.ts";
import { ALIASES } from "../../rules/item-table/columns.ts";
import type { Column } from "../../rules/item-table/fields.ts";
import type { ItemWords } from "../../rules/item-table/item-table.ts";
import { mapValues } from "../../rules/records.ts";
import { SKIP } from "../../rules/table/marks.ts";
import { valuesOf, type ItemData } from "./catalogue.ts";
import { answers, shortened, typeLabel } from "./doubts.ts";
import { parsed, textLines } from "./html.ts";
import type { ItemPlan, PlannedItem } from "./import-items.ts";
import { distanceBetween } from "./match-items.ts";
import type { Place } from "./places.ts";

/** A new row can be matched to this many items, those with the nearest names. */
const MOST_OFFERED = 25;

export type Outcome = "new" | "changed" | "same";

export function outcomeOf({ existing, changes }: PlannedItem): Outcome {
  if (!existing) return "new";
  return Object.keys(changes).length > 0 ? "changed" : "same";
}

/** A row's menu. It can leave the row out, give it another type, or match it to an item that no row updates. */
export function rowOptions(item: PlannedItem, { unmatched }: ItemPlan, types: readonly Option[]): Option[] {
  const { row, existing } = item;
  const distance = ({ _source: { name } }: Item.Implementation): number => distanceBetween(name, row.name);
  const offered = existing
    ? [existing]
    : unmatched.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_OFFERED);
  const updates = ({ _source: { name, type } }: Item.Implementation): string =>
    t("ItemTable.updates", { name, type: typeLabel(type) });
  return [
    { value: "", label: t(`ItemTable.outcome.${outcomeOf(item)}`, { type: typeLabel(row.type) }) },
    ...answers(SKIP, "new"),
    ...offered.map((other) => ({ value: `item.${other.id}`, label: updates(other) })),
    ...types.map(({ value, label }) => ({ value, label: t("ItemTable.readAs", { type: label }) })),
  ];
}

/** Each thing that a row changes in its item, as it was and as it will be. */
export function changesOf(item: PlannedItem, words: ItemWords, columns: Readonly<Record<string, Column>>): object[] {
  if (!item.existing || outcomeOf(item) === "same") return [];
  const [before = {}, after = {}] = [item.existing.toObject() as ItemData, item.data].map((data) => {
    const { name, type, img: image } = data;
    const values = valuesOf(data);
    const figures = mapValues(columns, (column, key) =>
      ALIASES.includes(key) ? "" : column[item.row.type]?.write(values),
    );
    const description = textLines(parsed(`${values.description}`)).join(" ");
    const texts = { ...figures, name, type: typeLabel(type), image, identifier: values.identifier, description };
    return mapValues(texts, (text) => (text === words.choice("no")[0] ? "" : `${text ?? ""}`) || "–");
  });
  const changed = Object.entries(after).filter(([key, text]) => text !== before[key]);
  return changed.map(([key, text]) => ({
    label: words.columns[key]?.[0],
    was: shortened(`${before[key]}`),
    text: shortened(text),
  }));
}

/** Says why players will not see some of these items, if they will not. */
export function visibilityNote(items: readonly PlannedItem[], { pack, name }: Place, isVisible: boolean): string {
  const isHidden = (thing: Place["pack"] | Item.Implementation): boolean =>
    game.users.some((user) => thing?.testUserPermission(user, pack ? "OBSERVER" : "LIMITED") === false);
  if (pack) return isHidden(pack) ? t("ItemTable.hiddenPack", { name }) : "";
  if (!isVisible && items.some(({ existing }) => !existing)) return t("ItemTable.hiddenNew");
  const { length } = items.filter(({ existing }) => isHidden(existing));
  return length > 0 ? counted("ItemTable.hiddenOld", length) : "";
}
