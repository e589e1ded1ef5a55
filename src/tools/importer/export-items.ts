import { namedOf } from "../../data/item/identity.ts";
import { storedAbilities } from "../../data/item/item-abilities.ts";
import { ITEM_TYPES, type ItemType } from "../../rules/item-table/item-table.ts";
import { writeItemTable } from "../../rules/item-table/write.ts";
import { worldRuleset } from "../../settings.ts";
import type { ItemData } from "./catalogue.ts";
import { paragraphs, parsed, textLines } from "./html.ts";
import { valuesOf } from "./import-items.ts";
import { itemWordsOf } from "./item-words.ts";

/** The items as comma-separated values, from what they store. */
export function writeItems(items: readonly Item.Implementation[]): string {
  const rows = items.filter(isWritten).map((item) => {
    const { name, img, system } = item.toObject() as ItemData;
    const values = valuesOf(system);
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

/** The items that a table cannot hold whole: it has no effects, no packed contents and no types of other packages. */
export function partlyWritten(items: readonly Item.Implementation[]): Item.Implementation[] {
  return items.filter(
    (item) =>
      !isWritten(item) ||
      item.effects.size > 0 ||
      hasOwnAbilities(item) ||
      (item.isType("container") && item.system.contents.length > 0),
  );
}

/** Whether it has any but the one that its columns describe. */
function hasOwnAbilities(item: Item.Implementation): boolean {
  const { name, type, system } = item.toObject() as ItemData;
  const { abilities: _, ...figures } = system;
  const described = new Item.implementation({ name, type, system: figures } as Item.CreateData);
  return JSON.stringify(storedAbilities(item)) !== JSON.stringify(storedAbilities(described));
}

function isWritten({ type }: Item.Implementation): boolean {
  return ITEM_TYPES.includes(type as ItemType);
}
