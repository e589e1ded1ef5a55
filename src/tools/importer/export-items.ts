import { isCursed, isUnidentified } from "../../data/item/disguise.ts";
import { namedOf } from "../../data/item/identity.ts";
import { storedAbilities } from "../../data/item/item-abilities.ts";
import { isOrigin } from "../../data/item/origin.ts";
import { readAbility } from "../../rules/abilities/ability.ts";
import { abilitiesWith } from "../../rules/item-table/ability-values.ts";
import { columnsFor } from "../../rules/item-table/columns.ts";
import type { Column } from "../../rules/item-table/fields.ts";
import { ITEM_TYPES, type ItemType } from "../../rules/item-table/item-table.ts";
import { writeItemTable } from "../../rules/item-table/write.ts";
import { worldRuleset } from "../../settings.ts";
import { valuesOf, type ItemData } from "./catalogue.ts";
import { paragraphs, parsed, textLines } from "./html.ts";
import { itemWordsOf } from "./item-words.ts";

/** The items as comma-separated values, from what they store. */
export function writeItems(items: readonly Item.Implementation[]): string {
  const rows = items.filter(isWritten).map((item) => {
    const data = item.toObject() as ItemData;
    const { name, img } = data;
    const values = valuesOf(data);
    const html = `${values.description}`;
    const lines = textLines(parsed(html));
    // As plain text, a description would lose its links and give away its secrets.
    const isPlain = parsed(paragraphs(lines)).innerHTML === parsed(html).innerHTML;
    const description = isPlain ? { paragraphs: lines, html: "" } : { paragraphs: [], html };
    return { ...namedOf(item), name, type: item.type as ItemType, image: img ?? "", values, description };
  });
  const order = ({ type }: { type: ItemType }): number => ITEM_TYPES.indexOf(type);
  const sorted = rows.toSorted((a, b) => order(a) - order(b) || a.name.localeCompare(b.name));
  return writeItemTable(sorted, itemWordsOf(worldRuleset()));
}

/** The items that a table cannot hold whole, as it has no effects, packed contents, features or types of other packages. */
export function partlyWritten(items: readonly Item.Implementation[]): Item.Implementation[] {
  const columns = Object.values(columnsFor(itemWordsOf(worldRuleset())));
  return items.filter(
    (item) =>
      !isWritten(item) ||
      item.effects.size > 0 ||
      isUnidentified(item) ||
      isCursed(item) ||
      !keepsAbilities(item, columns) ||
      (isOrigin(item) && item.system.features.length > 0) ||
      (item.isType("container") && item.system.contents.length > 0),
  );
}

/** Whether its cells read back as the abilities that it has. */
function keepsAbilities(item: Item.Implementation, columns: readonly Column[]): boolean {
  const type = item.type as ItemType;
  const values = valuesOf(item.toObject() as ItemData);
  const read = columns.flatMap(({ [type]: field }) => {
    const cell = `${field?.write(values) ?? ""}`;
    return Object.entries((cell && field?.read(cell)?.values) ?? {});
  });
  const text = (abilities: readonly unknown[]): string =>
    JSON.stringify(abilities.map((each) => ({ ...readAbility(each), id: "" })));
  return text(storedAbilities(item)) === text(abilitiesWith(type, [], Object.fromEntries(read)));
}

function isWritten({ type }: Item.Implementation): boolean {
  return ITEM_TYPES.includes(type as ItemType);
}
