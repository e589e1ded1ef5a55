import { counted, t } from "../../i18n.ts";
import { isRecord } from "../../rules/records.ts";
import { storedBook } from "../house-rules/edit.ts";
import { HOUSE_RULES_PART } from "./export.ts";
import { belongsInBook, ENTRY_TYPES, foldersAt, worldPacks, type EntryType } from "./places.ts";

/** Something that the GM can put into a book, or leave out. */
export interface Part {
  readonly id: string;
  readonly name: string;
  readonly count: string;
  /** The ids of the folders around it. */
  readonly around: readonly string[];
}

export interface PartGroup {
  readonly title: string;
  readonly parts: readonly Part[];
}

export function exportableParts(): PartGroup[] {
  const rules = Object.values(storedBook().games).flatMap((each) => (isRecord(each) ? Object.keys(each) : []));
  const count = counted("Book.count.rules", rules.length);
  const houseRules = { id: HOUSE_RULES_PART, name: t("Book.allRules"), count, around: [] };
  const packs = worldPacks().map(({ collection, title, documentName: type, index }) => {
    const size = index.filter((entry) => belongsInBook({ type }, entry)).length;
    return { id: collection, name: title, count: counted(`Book.count.${type}`, size), around: [] };
  });
  return [
    { title: t("HouseRules.title"), parts: rules.length > 0 ? [houseRules] : [] },
    ...ENTRY_TYPES.map((type) => ({ title: t(`Book.tab.${type}`), parts: partsOfTab(type) })),
    { title: t("Book.compendia"), parts: packs },
  ].filter(({ parts }) => parts.length > 0);
}

function partsOfTab(type: EntryType): Part[] {
  const sizes = new Map<string, number>();
  for (const entry of type === "Item" ? game.items : game.actors) {
    const id = entry.folder?.id ?? type;
    if (belongsInBook({ type }, entry)) sizes.set(id, (sizes.get(id) ?? 0) + 1);
  }
  const part = (id: string, name: string, around: string[]): Part => {
    return { id, name, around, count: counted(`Book.count.${type}`, sizes.get(id) ?? 0) };
  };
  const folders = foldersAt({ type }).toSorted((a, b) => a.name.localeCompare(b.name));
  const inside = (around: string[]): Part[] =>
    folders
      .filter(({ folder }) => folder?.id === around.at(-1))
      .flatMap(({ id, name }) => [part(id, name, around), ...inside([...around, id])]);
  return [...inside([]), ...(sizes.has(type) ? [part(type, t("Book.unfiled"), [])] : [])];
}
